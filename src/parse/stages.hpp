// The stages of parsing one input. Parser takes each chunk through them in turn, and src/input/ on many
// threads.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gpureport/parse.hpp"
#include "parse/fold.hpp"
#include "parse/host_tracker.hpp"
#include "parse/parse_segment.hpp"
#include "text/chunker.hpp"
#include "text/regions.hpp"

namespace gpureport {

/// A piece of the input, and what the stages have made of it so far.
struct Chunk {
  std::function<void()> fill;  ///< Reads its text, if that was only promised.
  ScannedChunk scanned;
  RoutedAhead ahead;
  std::vector<Segment> segments;
  struct Parsed {
    ParsedSegment segment;
    std::vector<Digest> digests;  ///< One for each of its reports, when folding.
  };
  std::vector<Parsed> parsed;  ///< One for each segment.
  std::optional<Error> error;
  std::uint64_t bytes_so_far = 0;
  bool is_last = false;
};

/// `read`, `route` and `collect` must each be given the chunks in order. The stages between may overlap with
/// any.
class Stages {
 public:
  Stages(std::unique_ptr<ByteSource> bytes, const std::string& name, const Receiver& receiver,
         const ParseOptions& options);

  /// False if the source has to be fed more. The chunk's text stays in the buffer, of `limits::line_bytes`.
  bool read(Chunk& chunk, std::span<char> buffer);
  void scan(Chunk& chunk, unsigned threads = 1) const;
  void route(Chunk& chunk);
  void parse(Chunk& chunk) const { parse(chunk, chunk.segments); }
  void parse(Chunk& chunk, std::span<Segment> some) const;
  void collect(Chunk& chunk);

  /// Delivers what was held back, but leaves `file_done` to the caller.
  FileOutcome finish() &&;

 private:
  void deliver(std::vector<Report> reports);
  void fail(const std::optional<Error>& error);

  const Receiver& receiver_;
  const bool folding_;
  const bool wants_origins_;
  const FileName file_;
  std::unique_ptr<ByteSource> text_;
  Chunker chunker_;
  Regions regions_;
  std::atomic<bool> refused_ = false;
  std::atomic<bool> has_hosts_ = false;  ///< For the threads that may not look at `regions_`.
  HostTracker hosts_;
  Fold fold_;
  FileOutcome outcome_;
};

}  // namespace gpureport
