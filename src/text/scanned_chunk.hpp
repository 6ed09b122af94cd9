// A chunk of whole lines, with all that can be learned of it without knowing the chunks before it.
#pragma once

#include <cstdint>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/hosts.hpp"
#include "text/scan.hpp"
#include "text/stream.hpp"
#include "text/unescape.hpp"

namespace gpureport {

/// The part of the router's work on a line that needs no other line.
struct PreparedLine {
  InputLine
      input;  ///< Without its number. If terminal controls were removed, this is what a terminal showed.
  std::optional<LineStart> start;  ///< A label with no prefix has none.
};

struct ScannedChunk {
  std::string_view text;
  std::vector<std::uint32_t> anchors;
  std::size_t lines = 0;
  bool may_be_escaped = true;
  std::vector<PreparedLine> prepared;          ///< One for each line, or none.
  std::forward_list<std::string> shown_lines;  ///< What those view, where it is not the text.

  /// `reads_ahead` does some of the router's work here. It costs a little, and pays where threads are many.
  void scan(const Scanner& scanner, bool reads_ahead);

 private:
  void prepare(InputLine line, const Scanner& scanner);
};

inline InputLine input_line(std::string_view raw, bool anchored, bool has_escapes_nearby) {
  std::string_view text = raw;
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  return {.text = text,
          .anchored = anchored,
          .may_be_escaped = has_escapes_nearby && may_be_escaped(text),
          .ended = text.size() != raw.size()};
}

/// Drops the anchors before that offset, and tells whether there were any.
inline bool take_anchors(std::span<const std::uint32_t>& anchors, std::size_t end) {
  const std::size_t before = anchors.size();
  while (!anchors.empty() && anchors.front() < end) anchors = anchors.subspan(1);
  return anchors.size() != before;
}

}  // namespace gpureport
