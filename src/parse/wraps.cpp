#include "parse/wraps.hpp"

#include <map>

#include "support/ascii.hpp"

namespace gpureport {
namespace {

constexpr char seam = '\v';
constexpr std::size_t narrowest = 16;
constexpr std::size_t widest = 400;

/// A column at which text may have been wrapped.
struct Wrap {
  bool became_space = false;
  bool before_prefixing = false;  ///< So the prefix does not count toward the column.
  std::size_t column = 0;

  friend auto operator<=>(const Wrap&, const Wrap&) = default;

  [[nodiscard]] std::size_t start(const Line& line) const { return before_prefixing ? 0 : line.margin; }
};

struct Evidence {
  std::size_t votes = 0;
  std::size_t indentation = SIZE_MAX;  ///< What every continuation was given after the wrap.
};

/// The line that continues this one, past the empty line of double spacing.
std::size_t continuation_of(const Page& page, std::size_t index) {
  const bool spaced = index + 2 < page.lines.size() && page.line(index + 1).empty();
  return index + (spaced ? 2 : 1);
}

std::size_t indentation_of(std::string_view line) { return line.size() - trim_left(line).size(); }

std::map<Wrap, Evidence> collect_evidence(const Page& page, const Tokens& tokens) {
  std::map<Wrap, Evidence> candidates;
  std::size_t index = 0;
  for (const std::size_t split : tokens.splits) {
    index = page.line_at(split, index);
    const Line& line = page.lines[index];
    if (split < line.begin || split - line.begin > widest) continue;
    const bool became_space = split < page.end_of(index);
    const std::size_t next = continuation_of(page, index);
    for (const bool before_prefixing : {false, true}) {
      Wrap wrap{became_space, before_prefixing};
      wrap.column = column_after(page.slice(line.begin, split), wrap.start(line));
      Evidence& evidence = candidates[wrap];
      ++evidence.votes;
      if (next < page.lines.size())
        evidence.indentation = std::min(evidence.indentation, indentation_of(page.line(next)));
    }
  }
  return candidates;
}

void mark_line_end(Page& page, std::size_t index, std::size_t indentation) {
  const std::size_t next = continuation_of(page, index);
  const std::size_t end =
      next < page.lines.size()
          ? page.lines[next].begin + std::min(indentation, indentation_of(page.line(next)))
          : page.text.size();
  for (std::size_t at = page.end_of(index); at < end; ++at) page.text[at] = seam;
  page.lines[index].repairs |= wrap_joined;
}

void mark_spaces(Page& page, std::size_t index, const Wrap& wrap) {
  Line& line = page.lines[index];
  std::size_t column = wrap.start(line);
  for (std::size_t at = line.begin; at < page.end_of(index); ++at) {
    if (column == wrap.column && page.text[at] == ' ') {
      page.text[at] = seam;
      line.repairs |= wrap_joined;
      column = 0;
    } else {
      column = column_after(page.slice(at, at + 1), column);
    }
  }
}

}  // namespace

bool mark_seams(Page& page, const Tokens& tokens) {
  if (tokens.splits.empty()) return false;
  const auto candidates = collect_evidence(page, tokens);
  const auto best =
      std::ranges::max_element(candidates, {}, [](const auto& entry) { return entry.second.votes; });
  if (best == candidates.end()) return false;
  const auto& [wrap, evidence] = *best;
  // A stray space is more likely than a stray line break.
  if (wrap.column < narrowest || evidence.votes < (wrap.became_space ? 2U : 1U)) return false;

  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    if (wrap.became_space) {
      mark_spaces(page, index, wrap);
    } else if (column_after(page.line(index), wrap.start(page.lines[index])) == wrap.column) {
      mark_line_end(page, index, evidence.indentation);
    }
  }
  return true;
}

}  // namespace gpureport
