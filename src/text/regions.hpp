// Gives the router the first lines and those around each anchor, and skips the rest of the input.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "text/router.hpp"

namespace gpureport {

/// The part of the router's work on a line that needs no other line.
struct PreparedLine {
  InputLine
      input;  ///< Without its number. If terminal controls were removed, this is what a terminal showed.
  std::optional<LineStart> start;  ///< A label with no prefix has none.
};

/// A chunk of whole lines, with all that can be learned of it without knowing the chunks before it.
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

class Regions {
 public:
  /// Without `skipping`, every line is looked at by itself. The result is the same.
  Regions(const Lexicon& lexicon, bool skipping)
      : scanner_(lexicon.scanner()), skipping_(skipping), router_(lexicon) {}

  /// The segments that end in this chunk.
  std::vector<Segment> feed(const ScannedChunk& chunk, bool is_last);

 private:
  [[nodiscard]] bool may_hold_hosts() const;
  void take(std::string_view raw, bool anchored, InputLine line);
  void skip(std::string_view text, std::uint64_t lines);
  void open_region();

  const Scanner& scanner_;
  bool skipping_;
  Router router_;
  std::uint64_t line_number_ = 1;
  bool in_region_ = true;
  std::size_t unanchored_lines_ = 0;
  std::uint64_t unanchored_bytes_ = 0;
  std::uint64_t taken_bytes_ = 0;
  std::string skipped_;  ///< The end of the text that was skipped: a report may start there.
};

}  // namespace gpureport
