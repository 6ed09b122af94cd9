#include "parse/wraps.hpp"

#include <map>
#include <optional>

#include "support/ascii.hpp"

namespace gpureport {
namespace {

constexpr char seam = '\v';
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

std::size_t width_of(const Page& page, std::size_t index, bool before_prefixing) {
  return column_after(page.line(index), Wrap{before_prefixing}.start(page.lines[index]));
}

/// The line that continues this one, past the empty lines of double spacing.
std::size_t continuation_of(const Page& page, std::size_t index) {
  std::size_t next = index + 1;
  while (next + 1 < page.lines.size() && next < index + 4 && page.line(next).empty()) ++next;
  return next;
}

std::size_t indentation_of(std::string_view line) { return line.size() - trim_left(line).size(); }

/// The lines that tokens stand on, and those of them whose end lies inside a token or a word.
struct Lines {
  std::vector<std::size_t> labelled;
  std::vector<std::size_t> ending_in_token;
  std::vector<std::size_t> ending_in_word;
};

Lines lines_of(const Page& page, const Tokens& tokens) {
  Lines lines;
  std::size_t index = 0;
  for (const Token& token : tokens.list) {
    index = page.line_at(token.begin, index);
    if (token.role == Role::starting || token.role == Role::chatter) continue;
    if (lines.labelled.empty() || lines.labelled.back() != index) lines.labelled.push_back(index);
    for (; page.end_of(index) + 1 < token.end; lines.labelled.push_back(++index)) {
      const bool is_printed_so = page.line(index).empty() || page.line(index).ends_with("Mode:") ||
                                 page.line(index + 1).starts_with("->");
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
std::pair<Wrap, std::size_t> commonest_width(const Page& page, const Lines& lines) {
  std::map<Wrap, std::pair<std::size_t, std::size_t>> votes{{Wrap(), {}}};
  for (const bool before_prefixing : {false, true}) {
    for (const std::size_t index : lines.ending_in_word)
      ++votes[{before_prefixing, width_of(page, index, before_prefixing)}].first;
    for (const std::size_t index : lines.ending_in_token)
      ++votes[{before_prefixing, width_of(page, index, before_prefixing)}].second;
  }
  const auto best = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
  return {best->first, best->second.second};
}

/// Only a hard wrap splits a word. Failing that, only a hard wrap breaks line after line at the full width.
std::optional<Wrap> wrap_at_line_ends(const Page& page, const Lines& lines) {
  const bool splits_words = !lines.ending_in_word.empty();
  const auto best = commonest_width(page, lines);
  const Wrap wrap = best.first;
  const auto fits = [&](std::size_t index) {
    return width_of(page, index, wrap.before_prefixing) <= wrap.column;
  };
  const bool always_full = best.second >= 2 && 5 * best.second >= 4 * lines.ending_in_token.size() &&
                           std::ranges::all_of(lines.labelled, fits);
  return wrap.column >= narrowest && (splits_words || always_full) ? std::optional(wrap) : std::nullopt;
}

void mark_line_ends(Page& page, const Wrap& wrap, const Lines& lines) {
  const auto is_full = [&](std::size_t index) {
    return width_of(page, index, wrap.before_prefixing) == wrap.column;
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

/// The narrowest column at which every labelled line has a space, one of which splits a word.
std::optional<Wrap> wrap_into_spaces(const Page& page, const Lines& lines,
                                     std::vector<std::uint32_t> splits) {
  std::erase_if(splits, [&](std::uint32_t split) { return page.text[split] != ' '; });
  std::ranges::sort(splits);
  for (std::size_t column = narrowest; column <= widest && !splits.empty(); ++column) {
    for (const Wrap wrap : {Wrap{false, column}, Wrap{true, column}}) {
      std::size_t breaks = 0;
      bool explains_split = false;
      const auto is_space = [&](std::size_t at) {
        ++breaks;
        explains_split = explains_split || std::ranges::binary_search(splits, at);
        return page.text[at] == ' ';
      };
      const bool holds = std::ranges::all_of(
          lines.labelled, [&](std::size_t index) { return for_each_break(page, index, wrap, is_space); });
      if (holds && explains_split && breaks >= 3) return wrap;
    }
  }
  return std::nullopt;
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

/// Clean text has one token that spans lines: the compute mode.
bool may_be_wrapped(const Page& page, const Tokens& tokens) {
  std::size_t index = 0;
  return !tokens.splits.empty() || std::ranges::any_of(tokens.list, [&](const Token& token) {
    index = page.line_at(token.begin, index);
    return token.end > page.end_of(index) + 1 && !page.line(index).ends_with("Mode:");
  });
}

}  // namespace

bool mark_seams(Page& page, const Tokens& tokens) {
  if (!may_be_wrapped(page, tokens)) return false;
  const Lines lines = lines_of(page, tokens);
  if (const auto wrap = wrap_at_line_ends(page, lines)) {
    mark_line_ends(page, *wrap, lines);
  } else if (const auto spaced = wrap_into_spaces(page, lines, tokens.splits)) {
    mark_spaces(page, *spaced);
  } else {
    return false;
  }
  return true;
}

}  // namespace gpureport
