#include "text/unescape.hpp"

#include "support/byte_vector.hpp"
#include "text/escape_actions.hpp"

namespace gpureport {
namespace {

namespace e = grammar::escapes;

template <class Rule>
struct action : escape_actions::action<Rule> {};

template <class Rule>
std::string rewritten(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  matches<Rule, action>(text, out);
  return out;
}

template <>
struct action<e::output_content> {
  static void apply(const auto& in, std::string& out) {
    const std::string lines = rewritten<e::backslashes>(in.string_view());
    out += lines;
    if (!lines.ends_with('\n')) out += '\n';
  }
};

template <class Rule>
void rewrite(Page& page, Repair repair) {
  const std::string text = rewritten<Rule>(page.text);
  if (text == page.text) return;
  Page result;
  result.text.reserve(text.size() + 1);
  result.lines.reserve(page.lines.size());
  std::size_t source = 0;
  std::string joined;
  for (std::string_view rest = text; !rest.empty();) {
    for (std::string_view part = take_through(rest, '\n'); !part.empty();) {
      std::string_view content = take_through(part, '\r');
      const std::size_t first_source = std::min(source, page.lines.size() - 1);
      const bool is_ended = content.ends_with('\n') || content.ends_with('\r');
      source += content.ends_with('\n') ? 1U : 0U;
      content.remove_suffix(is_ended ? 1 : 0);
      if (content.contains("\f")) {
        source += std::erase(joined.assign(content), '\f');
        content = joined;
      }
      if (!is_ended && content.empty()) break;
      Line line = page.lines[first_source];
      if (content != page.line(first_source)) line.repairs |= repair;
      result.add(content, line);
      if (!is_ended) result.cut_last_line();
    }
  }
  page = std::move(result);
}

bool is_quoted_printable(const Page& page) {
  const auto has = [&](std::string_view sign) { return page.text.contains(sign); };
  if (has("=3D") || has("=C2=A0") || has("=E2=80") || has("=EF=BC")) return true;
  // These may be a setting and its number, if other signs of equality are plain too.
  if (has("=20\n") || has("=09")) return !matches<e::has_plain_equals>(page.text);
  // A plain wrap can leave `=` at the end of a line too, but not without leaving others inside lines.
  return has("=\n") && !has("= ") && !has("=(") && !has("==");
}

}  // namespace

bool may_be_escaped(std::string_view text) {
  const auto is_escape = [](ByteVector byte) { return is_control(byte) | is_one_of<'\\'>(byte); };
  return any_pair(
      text, [&](ByteVector first) { return is_escape(first) | is_one_of<'"'>(first); },
      [&](ByteVector first, ByteVector second) {
        return is_escape(first) | (is_one_of<'"'>(first) & is_one_of<':', ',', ' ', ']'>(second));
      });
}

bool has_terminal_controls(std::string_view text) {
  return any_pair(text, [](ByteVector first, ByteVector /*second*/) { return is_control(first); });
}

[[gnu::flatten]] std::string without_terminal_controls(std::string_view line) {
  return rewritten<e::terminal>(line);
}

std::optional<std::string> lines_in_strings(std::string_view line) {
  if (std::string lines = rewritten<e::json_line>(line); !lines.empty()) return lines;
  // Output as Python shows it, or a JSON string that was cut.
  constexpr int least_breaks = 3;  // A format string has one or two.
  std::size_t at = 0;
  for (int breaks = 0; breaks < least_breaks; ++breaks, ++at) {
    at = line.find("\\n", at);
    if (at == std::string_view::npos || line.contains("printf")) return std::nullopt;
  }
  return rewritten<e::backslashes>(line) + '\n';
}

std::optional<std::array<Page, 2>> sides_of_word_diff(Page& page) {
  if (!page.text.contains("[-") && !page.text.contains("{+")) return std::nullopt;
  // Other programs colour words red or green too.
  if (!page.text.contains("-]{+") && !page.text.contains("@@ -")) {
    rewrite<e::word_diff<true, true>>(page, escapes_removed);
    return std::nullopt;
  }
  std::array sides{page, page};
  rewrite<e::word_diff<true, false>>(sides[0], markup_removed);
  rewrite<e::word_diff<false, true>>(sides[1], markup_removed);
  return sides;
}

void remove_markup(Page& page) {
  const auto may_be_markup = [](ByteVector first, ByteVector second) {
    return is_one_of<'&', '#', '['>(first) | (is_one_of<'<', '='>(first) & ~is_one_of<' ', '('>(second));
  };
  if (any_pair(
          page.text, [](ByteVector first) { return is_one_of<'&', '#', '[', '<', '='>(first); },
          may_be_markup)) {
    if (is_quoted_printable(page)) rewrite<e::quoted_printable>(page, escapes_removed);
    rewrite<e::markup>(page, markup_removed);
  }
  if (!is_ascii(page.text)) rewrite<e::typography>(page, characters_replaced);
}

}  // namespace gpureport
