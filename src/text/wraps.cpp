#include "text/wraps.hpp"

#include <map>
#include <optional>
#include <set>

#include "grammar/prose.hpp"
#include "support/ascii.hpp"
#include "text/spacing.hpp"

namespace gpureport {
namespace {

// The widths of terminals, editors and mail.
constexpr std::size_t narrowest = 16;
constexpr std::size_t widest = 250;

/// A column at which text may have been wrapped.
struct Wrap {
  bool before_prefixing = false;  ///< So the prefix does not count toward the column.
  std::size_t column = 0;

  friend bool operator<(const Wrap& a, const Wrap& b) {
    return std::pair(a.before_prefixing, a.column) < std::pair(b.before_prefixing, b.column);
  }

  [[nodiscard]] std::size_t start(const Line& line) const { return before_prefixing ? 0 : line.margin; }
};

/// The columns at which a page's lines end.
class Widths {
 public:
  explicit Widths(const Page& page) : page_(page), are_sizes_(takes_a_column_for_each_byte(page.text)) {}

  [[nodiscard]] std::size_t of(std::size_t index, bool before_prefixing) const {
    const std::size_t start = Wrap{before_prefixing}.start(page_.lines[index]);
    return are_sizes_ ? start + page_.line(index).size() : column_after(page_.line(index), start);
  }

 private:
  const Page& page_;
  bool are_sizes_;
};

/// The line that continues this one, past the empty lines of double spacing.
std::size_t continuation_of(const Page& page, std::size_t index) {
  constexpr std::size_t most_empty_lines = 3;
  std::size_t next = index + 1;
  while (next + 1 < page.lines.size() && next <= index + most_empty_lines && page.line(next).empty()) ++next;
  return next;
}

std::size_t indentation_of(std::string_view line) { return line.size() - trim_left(line).size(); }

/// The lines that tokens stand on, and those of them whose end lies inside a token or a word.
struct Lines {
  std::vector<std::size_t> labelled;
  std::vector<std::size_t> ending_in_token;
  std::vector<std::size_t> ending_in_word;
  bool has_rows = false;  ///< A row may start as the rest of a line does.
};

bool holds_printed_break(const Page& page, std::size_t index, const Token& token) {
  return token.printed_break != 0 && token.printed_break > page.lines[index].begin &&
         token.printed_break <= page.end_of(index);
}

Lines lines_of(const Page& page, const Tokens& tokens) {
  Lines lines;
  lines.labelled.reserve(page.lines.size());
  lines.ending_in_token.reserve(page.lines.size());
  lines.ending_in_word.reserve(tokens.splits.size());
  std::size_t index = 0;
  for (const Token& token : tokens.list) {
    index = token.first_line;
    if (token.type->stage == Stage::launch || token.is(noise)) continue;
    lines.has_rows = lines.has_rows || token.type->heads_rows;
    if (lines.labelled.empty() || lines.labelled.back() != index) lines.labelled.push_back(index);
    for (; page.end_of(index) + 1 < token.end; lines.labelled.push_back(++index)) {
      const bool is_printed_so = page.line(index).empty() || holds_printed_break(page, index, token);
      const bool left_no_room_for_tab = page.line(index + 1).starts_with('\t');
      if (!is_printed_so && !left_no_room_for_tab) lines.ending_in_token.push_back(index);
    }
  }
  index = 0;
  for (const std::size_t split : tokens.splits) {
    index = page.line_at(split, index);
    if (split == page.end_of(index)) lines.ending_in_word.push_back(index);
  }
  return lines;
}

/// The width at which most words are split or, that being equal, most tokens; and how many tokens.
std::pair<Wrap, std::size_t> commonest_width(const Widths& widths, const Lines& lines) {
  std::map<Wrap, std::pair<std::size_t, std::size_t>> votes{{Wrap(), {}}};
  for (const bool before_prefixing : {false, true}) {
    for (const std::size_t index : lines.ending_in_word)
      ++votes[{before_prefixing, widths.of(index, before_prefixing)}].first;
    for (const std::size_t index : lines.ending_in_token)
      ++votes[{before_prefixing, widths.of(index, before_prefixing)}].second;
  }
  const auto best = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
  return {best->first, best->second.second};
}

/// Whether the lines of the whole page show a hard wrap: many are full, and few are a little shorter.
bool fills_other_lines(const Page& page, const Widths& widths, const Wrap& wrap) {
  constexpr std::size_t usual_word = 8;
  constexpr std::size_t least_continued = 3;
  std::size_t full = 0;
  std::size_t nearly_full = 0;
  for (std::size_t index = 0; index + 1 < page.lines.size(); ++index) {
    const std::size_t width = widths.of(index, wrap.before_prefixing);
    if (width > wrap.column || width + usual_word < wrap.column ||
        !matches<grammar::rest_of_line>(page.line(index + 1)))
      continue;
    ++(width == wrap.column ? full : nearly_full);
  }
  return full >= least_continued * std::max<std::size_t>(nearly_full, 1);
}

/// Only a hard wrap splits a word. Failing that, only a hard wrap breaks line after line at the full width.
std::optional<Wrap> wrap_at_line_ends(const Page& page, const Widths& widths, const Lines& lines) {
  const bool splits_words = !lines.ending_in_word.empty();
  const auto best = commonest_width(widths, lines);
  const Wrap wrap = best.first;
  const auto fits = [&](std::size_t index) { return widths.of(index, wrap.before_prefixing) <= wrap.column; };
  constexpr std::size_t least_full_percent = 80;  // A word wrap fills some lines exactly too.
  const bool always_full =
      (best.second >= 2 || (best.second == 1 && !lines.has_rows && fills_other_lines(page, widths, wrap))) &&
      100 * best.second >= least_full_percent * lines.ending_in_token.size() &&
      std::ranges::all_of(lines.labelled, fits);
  return wrap.column >= narrowest && (splits_words || always_full) ? std::optional(wrap) : std::nullopt;
}

void mark_line_ends(Page& page, const Widths& widths, const Wrap& wrap, const Lines& lines) {
  const auto is_full = [&](std::size_t index) {
    return widths.of(index, wrap.before_prefixing) == wrap.column;
  };
  // The text may have been indented after it was wrapped.
  std::size_t indentation = SIZE_MAX;
  for (const std::size_t index : lines.labelled) {
    if (!trim(page.line(index)).empty())
      indentation = std::min(indentation, indentation_of(page.line(index)));
  }
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    if (!is_full(index)) continue;
    const std::size_t next = continuation_of(page, index);
    const std::size_t end =
        next < page.lines.size()
            ? page.lines[next].begin + std::min(indentation, indentation_of(page.line(next)))
            : page.text.size();
    for (std::size_t at = page.end_of(index); at < end; ++at) page.text[at] = seam;
    page.lines[index].repairs |= wrap_joined;
  }
}

/// Calls `visit` with each offset in the line where a wrap would have become a space, until it returns false.
template <class Visit>
bool for_each_break(const Page& page, std::size_t index, const Wrap& wrap, Visit visit) {
  std::size_t column = wrap.start(page.lines[index]);
  for (std::size_t at = page.lines[index].begin; at < page.end_of(index); ++at) {
    const std::size_t next = column_after(page.slice(at, at + 1), column);
    // A tab that would not fit moves to the next line, behind the break.
    const bool breaks = next > wrap.column || (page.text[at] == ' ' && page.text[at + 1] == '\t' &&
                                               column_after("\t", column) > wrap.column);
    if (breaks && !visit(at)) return false;
    column = breaks ? 0 : next;
  }
  return true;
}

/// Adds the wraps that could have split a word at this offset. The first of them would stand at a space in
/// its line, and the later ones at even steps from it, unless a tab upsets the count.
void add_wraps_behind(const Page& page, std::size_t index, std::size_t split, std::set<Wrap>& wraps) {
  const std::string_view before = page.slice(page.lines[index].begin, split + 1);
  const bool has_tab = before.contains("\t") || page.text[split + 1] == '\t';
  for (const bool before_prefixing : {false, true}) {
    std::size_t column = Wrap{before_prefixing}.start(page.lines[index]);
    const std::size_t columns = column_after(before, column);
    for (std::size_t at = page.lines[index].begin; at <= split && column <= widest; ++at) {
      if (page.text[at] == ' ' && (has_tab || columns % (column + 1) == 0)) {
        const std::size_t last = page.text[at + 1] == '\t' ? column_after("\t", column) - 1 : column;
        for (std::size_t width = std::max(column, narrowest); width <= std::min(last, widest); ++width)
          wraps.insert({before_prefixing, width});
      }
      column = column_after(page.slice(at, at + 1), column);
    }
  }
}

/// The narrowest column at which every labelled line has a space, one of which splits a word.
std::optional<Wrap> wrap_into_spaces(const Page& page, const Lines& lines,
                                     std::vector<std::uint32_t> splits) {
  constexpr std::size_t most_splits_tried =
      32;  // A wrap explains most of them; this bounds the work on a long line.
  constexpr std::size_t least_breaks = 3;  // Fewer spaces line up by chance.
  std::erase_if(splits, [&](std::uint32_t split) { return page.text[split] != ' '; });
  std::ranges::sort(splits);
  std::set<Wrap> candidates;
  std::size_t line = 0;
  for (std::size_t next = 0; next < splits.size(); next += 1 + splits.size() / most_splits_tried) {
    line = page.line_at(splits[next], line);
    add_wraps_behind(page, line, splits[next], candidates);
  }

  std::optional<Wrap> best;
  for (const Wrap& wrap : candidates) {
    if (best && best->column <= wrap.column) continue;
    std::size_t breaks = 0;
    bool explains_split = false;
    const auto is_space = [&](std::size_t at) {
      ++breaks;
      explains_split = explains_split || std::ranges::binary_search(splits, at);
      return page.text[at] == ' ';
    };
    const bool holds = std::ranges::all_of(
        lines.labelled, [&](std::size_t index) { return for_each_break(page, index, wrap, is_space); });
    if (holds && explains_split && breaks >= least_breaks) best = wrap;
  }
  return best;
}

void mark_spaces(Page& page, const Wrap& wrap) {
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    for_each_break(page, index, wrap, [&](std::size_t at) {
      if (page.text[at] != ' ') return false;
      page.text[at] = seam;
      page.lines[index].repairs |= wrap_joined;
      return true;
    });
  }
}

/// In clean text, a token spans lines only where its program printed it so.
bool may_be_wrapped(const Page& page, const Tokens& tokens) {
  return !tokens.splits.empty() || std::ranges::any_of(tokens.list, [&](const Token& token) {
    return token.last_line > token.first_line + (holds_printed_break(page, token.first_line, token) ? 1 : 0);
  });
}

}  // namespace

bool mark_seams(Page& page, const Tokens& tokens) {
  if (!may_be_wrapped(page, tokens)) return false;
  const Lines lines = lines_of(page, tokens);
  const Widths widths(page);
  if (const auto wrap = wrap_at_line_ends(page, widths, lines)) {
    mark_line_ends(page, widths, *wrap, lines);
  } else if (const auto spaced = wrap_into_spaces(page, lines, tokens.splits)) {
    mark_spaces(page, *spaced);
  } else {
    return false;
  }
  return true;
}

}  // namespace gpureport
