// Gives the router the first lines and those around each anchor, and skips the rest of the input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/router.hpp"
#include "text/scanned_chunk.hpp"

namespace gpureport {

/// How much of the input has followed the last line with an anchor.
struct SinceAnchor {
  std::size_t lines = 0;
  std::uint64_t bytes = 0;

  friend bool operator==(SinceAnchor, SinceAnchor) = default;
};

/// Lines of a chunk that were routed before their turn, from one place where a router is at rest to another.
struct RoutedAhead {
  struct Place {
    std::size_t offset = 0;
    std::uint64_t lines = 0;  ///< Before it, in the chunk.
    SinceAnchor since_anchor;

    friend bool operator==(const Place&, const Place&) = default;
  };

  Place begin;
  Place end;
  std::vector<Segment> segments;
  Strays strays;

  /// Until the chunk's turn, its first line has the number 1.
  void renumber_from(std::uint64_t first_line);
};

class Regions {
 public:
  /// Without `skipping`, every line is looked at by itself. The result is the same.
  Regions(const Lexicon& lexicon, bool skipping)
      : scanner_(lexicon.scanner()), skipping_(skipping), router_(lexicon) {}

  /// The segments that end in this chunk. What was routed ahead is used only if the router is at rest there.
  std::vector<Segment> feed(const ScannedChunk& chunk, RoutedAhead ahead, bool is_last);

  /// It needs no other chunk, so any thread may call it. It stops at the first host.
  static RoutedAhead route_ahead(const ScannedChunk& chunk, const Lexicon& lexicon);

  /// From then on the router is never at rest.
  [[nodiscard]] bool has_hosts() const { return router_.has_hosts(); }

 private:
  struct Cursor {
    const ScannedChunk& chunk;
    std::uint64_t first_line;
    std::string_view rest = chunk.text;
    std::span<const std::uint32_t> anchors = chunk.anchors;

    [[nodiscard]] std::size_t offset() const { return chunk.text.size() - rest.size(); }
  };

  /// Takes one line, and skips any before it that are far from an anchor.
  void step(Cursor& at);
  [[nodiscard]] RoutedAhead::Place place_of(const Cursor& at) const;
  [[nodiscard]] bool is_at_rest() const;
  [[nodiscard]] bool may_hold_hosts() const;
  void take(std::string_view raw, bool anchored, InputLine line);
  void skip(std::string_view text, std::uint64_t lines);
  void open_region();

  const Scanner& scanner_;
  bool skipping_;
  Router router_;
  std::uint64_t line_number_ = 1;
  bool in_region_ = true;
  SinceAnchor since_anchor_;
  std::uint64_t taken_bytes_ = 0;
  std::string skipped_;  ///< The end of the text that was skipped: a report may start there.
};

}  // namespace gpureport
