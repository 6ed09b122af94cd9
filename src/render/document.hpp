// What a command has to say, before it is laid out as text, Markdown or HTML. Its strings may come straight
// from the input: each writer makes them safe for its medium.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "gpureport/report.hpp"

namespace gpureport {

enum class Tone : std::uint8_t { plain, good, warning, bad, faint };

struct Heading {
  std::string text;
  Tone tone = Tone::plain;
};

struct Paragraph {
  std::string text;
  Tone tone = Tone::plain;
};

/// A paragraph with commands between backticks.
struct Instruction {
  std::string text;
};

/// Lines of a program's output.
struct Quotation {
  std::vector<std::string> lines;
};

struct Row {
  std::vector<std::string> cells;
  std::string remark;
  bool heads_group = false;
  std::vector<double> heat;    ///< From 0 to 1 for each cell of a heat map; else empty.
  std::vector<Source> places;  ///< The line of each cell's fact, as far as they are known.
};

/// Without a header, a list of labels and values under the heading before it.
struct Table {
  std::vector<std::string> header;
  std::vector<Row> rows;

  void add(std::string label, std::string value, const Source& place = {}) {
    if (value.empty()) return;
    std::vector<std::string>& cells = rows.emplace_back().cells;
    cells.reserve(2);
    cells.push_back(std::move(label));  // A braced list would copy them.
    cells.push_back(std::move(value));
    if (place.first_line != 0) rows.back().places = {{}, place};
  }
};

/// Only HTML shows it.
struct Figure {
  std::string caption;
  std::string svg;
};

using Document = std::vector<std::variant<Heading, Paragraph, Instruction, Quotation, Table, Figure>>;

std::string to_text(const Document& document, bool colour);
std::string to_markdown(const Document& document);

/// One self-contained page without scripts.
std::string to_html(const Document& document);

/// A part of a page on one line, whose first heading is of that level. A fact with a place is a button that
/// names its line.
std::string to_html_part(const Document& document, int level);

std::string escape_html(std::string_view text);
std::string escape_markdown(std::string_view text);

}  // namespace gpureport
