#include <algorithm>
#include <array>
#include <numeric>

#include "render/document.hpp"
#include "support/ascii.hpp"
#include "support/printable.hpp"

namespace gpureport {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t gutter = 2;

bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

/// Calls `take` with each line. Breaks at spaces, else after commas and slashes, else anywhere.
template <class Take>
void wrap(std::string_view raw, std::size_t width, Take take) {
  const std::string safe = printable(raw);
  for (std::string_view rest = safe; !rest.empty(); rest = trim_left(rest)) {
    std::size_t end = rest.size() <= width ? rest.size() : 0;
    for (std::size_t columns = 0; end < rest.size() && (columns < width || !starts_character(rest[end]));
         ++end) {
      columns += starts_character(rest[end]) ? 1U : 0U;
    }
    if (end < rest.size()) {
      const std::size_t space = rest.rfind(' ', end);
      const std::size_t mark = rest.find_last_of(",/", end - 1);
      end = space != std::string_view::npos && space > width / 3 ? space
            : mark != std::string_view::npos                     ? mark + 1
                                                                 : end;
    }
    take(rest.substr(0, end));
    rest.remove_prefix(end);
  }
}

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  void operator()(const Heading& heading) {
    leave_space();
    write_wrapped(heading.text, 0, heading.tone, true);
  }

  void operator()(const Paragraph& paragraph) {
    leave_space();
    write_wrapped(paragraph.text, 0, paragraph.tone);
  }

  void operator()(const Instruction& instruction) { (*this)(Paragraph{instruction.text}); }

  void operator()(const Quotation& quotation) {
    leave_space();
    for (const std::string& text : quotation.lines) line(gutter, printable(text), Tone::plain);
  }

  void operator()(const Table& table) {
    const std::vector<std::size_t> widths = column_widths(table);
    if (!table.header.empty()) {
      leave_space();
      write_cells(table.header, widths, true);
    }
    for (const Row& row : table.rows) {
      if (row.heads_group) {
        write_wrapped(row.cells.front(), 0, Tone::plain, true);
      } else {
        write_cells(row.cells, widths, false);
      }
      write_wrapped(row.remark, 2 * gutter, Tone::faint);
    }
  }

  void operator()(const Figure& /*figure*/) {}

  std::string take() && { return std::move(out_); }

 private:
  static std::vector<std::size_t> column_widths(const Table& table) {
    std::vector<std::size_t> widths;
    const auto fit = [&](const std::vector<std::string>& cells) {
      widths.resize(std::max(widths.size(), cells.size()), 1);
      for (std::size_t column = 0; column < cells.size(); ++column)
        widths[column] = std::clamp(width_of(cells[column]), widths[column], page_width);
    };
    fit(table.header);
    for (const Row& row : table.rows) {
      if (!row.heads_group) fit(row.cells);
    }
    while (std::accumulate(widths.begin(), widths.end(), gutter * widths.size()) > page_width &&
           std::ranges::max(widths) > 4) {
      --*std::ranges::max_element(widths);
    }
    return widths;
  }

  void write_cells(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths, bool bold) {
    lines_.clear();
    std::size_t start = 0;
    for (std::size_t column = 0; column < cells.size(); start += widths[column++] + gutter) {
      std::size_t row = 0;
      wrap(cells[column], widths[column], [&](std::string_view piece) {
        if (row == lines_.size()) lines_.emplace_back().reserve(page_width);
        std::string& text = lines_[row++];
        text.append(start - width_of(text), ' ') += piece;
      });
    }
    for (const std::string& text : lines_) line(gutter, text, Tone::plain, bold);
  }

  void write_wrapped(std::string_view text, std::size_t indent, Tone tone, bool bold = false) {
    wrap(text, page_width - indent, [&](std::string_view piece) { line(indent, piece, tone, bold); });
  }

  void leave_space() {
    if (!out_.empty()) out_ += '\n';
  }

  void line(std::size_t indent, std::string_view text, Tone tone, bool bold = false) {
    constexpr std::array<std::string_view, 5> tones{"", "\x1b[32m", "\x1b[33m", "\x1b[31m", "\x1b[2m"};
    const bool styled = colour_ && (bold || tone != Tone::plain);
    out_.append(indent, ' ');
    if (styled) out_.append(bold ? "\x1b[1m" : "").append(tones.at(static_cast<std::size_t>(tone)));
    out_.append(text).append(styled ? "\x1b[0m\n" : "\n");
  }

  bool colour_;
  std::string out_;
  std::vector<std::string> lines_;  ///< Of one row. It keeps its memory for the next.
};

}  // namespace

std::string to_text(const Document& document, bool colour) {
  TextWriter writer(colour);
  for (const auto& block : document) std::visit(writer, block);
  return std::move(writer).take();
}

}  // namespace gpureport
