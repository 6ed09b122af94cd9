#include "render/columns.hpp"

#include "gpureport/error.hpp"
#include "record/fields.hpp"
#include "render/document.hpp"
#include "support/ascii.hpp"
#include "support/paths.hpp"
#include "support/printable.hpp"

namespace gpureport {
namespace {

/// The GPU that a transfer was measured on, if it was one.
const Device* device_of(const Report& report, const Transfer& transfer) {
  if (!transfer.device) return report.devices.size() == 1 ? report.devices.data() : nullptr;
  const auto found = std::ranges::find(report.devices, transfer.device, &Device::index);
  return found != report.devices.end() ? &*found : nullptr;
}

template <class Separator, class Quote>
void append_row(std::string& out, std::span<const Value> cells, Separator separator, Quote quote) {
  for (const Value& cell : cells) {
    if (&cell != cells.data()) out += separator;
    if (const auto* const text = std::get_if<std::string_view>(&cell)) {
      out += quote(*text);
    } else if (present(cell)) {
      append_value(out, cell);
    }
  }
}

std::string csv_cell(std::string_view raw) {
  std::string text = printable(raw);
  if (trim_left(text).find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  // Spreadsheets in many countries split at semicolons.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) {
    quoted.append(c == '"' ? 2 : 1, c);
  }
  return quoted + '"';
}

}  // namespace

Columns::Columns(const Style& style)
    : transfers_(style.transfers), subject_(style.measured_gpus ? Subject::measurement : Subject::inventory) {
  struct Column {
    std::string_view key;
    Getter get;
    bool by_default = true;
  };
  const auto file = [](const Cursor& at) -> Value {
    if (at.report.sources.empty()) return {};
    return shown_path(at.report.sources.front().file.str());
  };
  std::vector<Column> all{
      {"file", file},
      {"first_line",
       [](const Cursor& at) {
         return at.report.sources.empty() ? Value() : at.report.sources.front().first_line;
       }},
      {"kind", [](const Cursor& at) -> Value { return name_of(at.report.kind); }, transfers_}};

  constexpr std::array of_queries{"api",          "driver_version", "runtime_version", "driver_release",
                                  "device_count", "result"};
  constexpr std::array of_transfers{"index", "name", "device_count", "cumulative"};
  const auto usual = [&](std::string_view key) {
    return key == "host" ||
           (transfers_ ? std::ranges::count(of_transfers, key) : std::ranges::count(of_queries, key)) != 0;
  };
  for (const auto& field : report_fields)
    all.push_back({field.key, [&field](const Cursor& at) { return field.get(at.report); }, usual(field.key)});
  for (const auto& field : device_fields) {
    all.push_back(
        {field.key,
         [&field](const Cursor& at) { return at.device != nullptr ? field.get(*at.device) : Value(); },
         !transfers_ || usual(field.key)});
  }
  for (const auto& field : transfer_fields) {
    if (transfers_)
      all.push_back(
          {field.key, [&field](const Cursor& at) { return field.get(*at.transfer); }, field.key != "device"});
  }

  const auto choose = [&](const Column& column) {
    keys_.push_back(column.key);
    getters_.push_back(column.get);
  };
  for (const std::string& key : style.fields) {
    const auto found = std::ranges::find(all, key, &Column::key);
    if (found == all.end()) {
      const bool is_transfers = find_field(transfer_fields, key) != nullptr;
      throw Error(is_transfers ? ErrorCode::needs_transfers : ErrorCode::unknown_field,
                  "there is no field \"" + key + (is_transfers ? "\" in a device's row" : "\""));
    }
    choose(*found);
  }
  for (const Column& column : all) {
    if (style.fields.empty() && column.by_default) choose(column);
  }
}

void Columns::for_each_row(const Report& report,
                           const std::function<void(std::span<const Value>)>& take) const {
  std::vector<Value> cells(getters_.size());
  const auto row = [&](const Cursor& at) {
    std::ranges::transform(getters_, cells.begin(), [&](const Getter& get) { return get(at); });
    take(cells);
  };
  if (transfers_) {
    for (const Transfer& transfer : report.transfers) row({report, device_of(report, transfer), &transfer});
  } else if (subject_ == Subject::measurement ? subject_of(report) == subject_ : lists_gpus(report)) {
    for (const Device& device : report.devices) row({report, &device, nullptr});
  }
}

void append_csv_row(std::string& out, std::span<const Value> cells) {
  append_row(out, cells, ',', csv_cell);
  out += '\n';
}

void append_plain_row(std::string& out, std::span<const Value> cells) {
  append_row(out, cells, '\t', printable);
  out += '\n';
}

void append_markdown_row(std::string& out, std::span<const Value> cells) {
  out += "| ";
  append_row(out, cells, " | ", escape_markdown);
  out += " |\n";
}

}  // namespace gpureport
