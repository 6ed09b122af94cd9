#include <algorithm>
#include <array>
#include <utility>

#include "document_css.hpp"
#include "render/document.hpp"
#include "support/format.hpp"
#include "support/printable.hpp"

namespace gpureport {
namespace {

std::string element(std::string_view name, std::string_view text, Tone tone = Tone::plain) {
  constexpr std::array classes{"", " class=\"good\"", " class=\"warning\"", " class=\"bad\"",
                               " class=\"faint\""};
  return formatted("<{0}{1}>{2}</{0}>", name, classes.at(static_cast<std::size_t>(tone)), escape_html(text));
}

/// The parts between backticks are commands.
std::string paragraph_with_code(std::string_view text) {
  std::string out = "<p>";
  while (std::ranges::count(text, '`') >= 2) {
    const std::size_t open = text.find('`');
    const std::size_t close = text.find('`', open + 1);
    out += escape_html(text.substr(0, open)) + element("code", text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return out + escape_html(text) + "</p>";
}

class HtmlWriter {
 public:
  HtmlWriter(int level, bool cites) : level_(level), cites_(cites) {}

  std::string operator()(const Heading& heading) {
    return element(formatted("h{}", level_ + (std::exchange(has_heading_, true) ? 1 : 0)), heading.text,
                   heading.tone);
  }
  std::string operator()(const Paragraph& paragraph) const {
    return element("p", paragraph.text, paragraph.tone);
  }
  std::string operator()(const Instruction& instruction) const {
    return paragraph_with_code(instruction.text);
  }
  std::string operator()(const Quotation& quotation) const {
    return element("p", joined(quotation.lines, "; "), Tone::faint);
  }
  std::string operator()(const Figure& figure) const {
    return "<figure>" + element("figcaption", figure.caption) + figure.svg + "</figure>";
  }

  std::string operator()(const Table& table) const {
    if (!table.rows.empty() && !table.rows.front().heat.empty()) return heat_map_of(table);
    std::string out = table.header.empty() ? "<table>\n" : "<table class=\"grid\">\n" + header_of(table);
    for (const Row& row : table.rows) {
      const auto across = [&](std::string_view name, std::string_view text) {
        return formatted("<{0} colspan=\"{1}\">{2}</{0}></tr>\n", name, table.header.size(),
                         escape_html(text));
      };
      out += "<tr>" + (row.heads_group ? across("th", row.cells.front())
                                       : cells_of(row, table.header.empty()) + "</tr>\n");
      if (!row.remark.empty()) out += "<tr class=\"remark\">" + across("td", row.remark);
    }
    return out + "</table>";
  }

  std::string write(const Document& document) {
    std::string out;
    for (const auto& block : document) out += std::visit(*this, block) + '\n';
    return out;
  }

 private:
  static std::string header_of(const Table& table) {
    std::string out = "<tr>";
    for (const std::string& title : table.header) out += element(title.empty() ? "td" : "th", title);
    return out + "</tr>\n";
  }

  [[nodiscard]] std::string content_of(const Row& row, std::size_t column) const {
    std::string text = escape_html(row.cells[column]);
    if (!cites_ || column >= row.places.size() || row.places[column].first_line == 0) return text;
    return formatted(R"(<button type="button" data-file="{}" data-line="{}">{}</button>)",
                     escape_html(row.places[column].file.str()), row.places[column].first_line, text);
  }

  [[nodiscard]] std::string cells_of(const Row& row, bool has_label) const {
    std::string out;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const bool is_label = has_label && column == 0 && !row.cells.front().empty();
      out += formatted("<{0}>{1}</{0}>", is_label ? "th" : "td", content_of(row, column));
    }
    return out;
  }

  [[nodiscard]] std::string heat_map_of(const Table& table) const {
    constexpr double hottest_class = 8;
    std::string out = "<div class=\"wide\" tabindex=\"0\"><table class=\"heat\">\n" + header_of(table);
    for (const Row& row : table.rows) {
      out += "<tr><th>" + content_of(row, 0) + "</th>";
      for (std::size_t column = 1; column < row.cells.size(); ++column)
        out += formatted("<td class=\"h{:.0f}\">{}</td>", row.heat[column] * hottest_class,
                         content_of(row, column));
      out += "</tr>\n";
    }
    return out + "</table></div>";
  }

  int level_;
  bool cites_;
  bool has_heading_ = false;
};

}  // namespace

std::string escape_html(std::string_view text) {
  std::string shown = printable(text);
  const auto is_markup = [](char c) { return c == '&' || c == '<' || c == '>' || c == '"'; };
  if (std::ranges::none_of(shown, is_markup)) return shown;
  std::string out;
  for (const char c : shown) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      default: out += c;
    }
  }
  return out;
}

std::string to_html_part(const Document& document, int level) {
  std::string html = HtmlWriter(level, true).write(document);
  std::erase(html, '\n');
  return html;
}

std::string to_html(const Document& document) {
  const Heading* const first = document.empty() ? nullptr : std::get_if<Heading>(document.data());
  return formatted(R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}
<style>{}</style>
</head>
<body>
{}</body>
</html>
)html",
                   element("title", "gpureport: " + (first != nullptr ? first->text : "")), document_css,
                   HtmlWriter(1, false).write(document));
}

}  // namespace gpureport
