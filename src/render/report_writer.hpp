// Writes reports in any of the formats of `parse` and `query`, a batch at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gpureport/report.hpp"
#include "render/columns.hpp"

namespace gpureport {

enum class Format : std::uint8_t { text, json, jsonl, csv, markdown, devicequery, html };

constexpr auto spellings(Format /*unused*/) {
  return spelled("text", "json", "jsonl", "csv", "markdown", "devicequery", "html");
}

struct Style {
  Format format = Format::text;
  bool colour = false;
  bool all = false;
  bool transfers = false;
  std::vector<std::string> fields;
};

class ReportWriter {
 public:
  /// Throws Error if the style's parts do not go together.
  explicit ReportWriter(Style style);

  [[nodiscard]] std::string head() const;

  /// May be called on several threads. `first` says that no report has come before these.
  void append(std::string& out, std::span<const Report> reports, bool first) const;

  [[nodiscard]] std::string_view tail(bool empty) const;

 private:
  void append_row(std::string& out, std::span<const Value> cells) const;

  Style style_;
  std::optional<Columns> columns_;
};

}  // namespace gpureport
