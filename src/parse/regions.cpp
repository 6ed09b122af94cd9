#include "parse/regions.hpp"

#include "parse/scan.hpp"
#include "parse/unescape.hpp"
#include "support/ascii.hpp"

namespace gpureport {
namespace {

/// How far before its first anchor a report may start.
constexpr std::size_t look_back = 4096;

}  // namespace

void ScannedChunk::scan(std::string_view chunk) {
  text = chunk;
  anchors.clear();
  find_anchors(text, anchors);
  lines = count_lines(text);
  // Asked once of a chunk that is full of reports, the question is spared for each of its lines.
  may_be_escaped = anchors.size() < lines / 8 || gpureport::may_be_escaped(text);
}

std::vector<Segment> Regions::feed(const ScannedChunk& chunk, bool is_last) {
  const std::uint64_t line_after_chunk = line_number_ + chunk.lines;
  auto anchor = chunk.anchors.begin();
  for (std::string_view rest = chunk.text; !rest.empty();) {
    const auto offset = [&] { return chunk.text.size() - rest.size(); };
    if (!awake_ && skipping_) {
      if (anchor == chunk.anchors.end()) {
        skip(rest, line_after_chunk - line_number_);
        break;
      }
      const std::string_view before = rest.substr(0, rest.rfind('\n', *anchor - offset()) + 1);
      skip(before, count_lines(before));
      rest.remove_prefix(before.size());
    }
    const std::string_view line = take_through(rest, '\n');
    const auto first_anchor = anchor;
    while (anchor != chunk.anchors.end() && *anchor < offset()) ++anchor;
    const bool anchored = skipping_ ? anchor != first_anchor : has_anchor(line);

    if (!awake_ && anchored) wake();
    if (!awake_) {
      skip(line, line.ends_with('\n') ? 1 : 0);
      continue;
    }
    take(line, anchored, chunk.may_be_escaped);
    quiet_ = anchored ? 0 : quiet_ + 1;
    if (quiet_ > quiet_lines && !router_.in_report()) {
      router_.cut_all();
      awake_ = false;
    }
  }
  if (is_last) router_.cut_all(true);
  return router_.take_segments();
}

void Regions::take(std::string_view line, bool anchored, bool may_be_escaped) {
  const bool ended = line.ends_with('\n') || line.ends_with('\r');
  const std::uint64_t number = line_number_;
  line_number_ += line.ends_with('\n') ? 1U : 0U;
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  router_.take({line, {number}, anchored, may_be_escaped && gpureport::may_be_escaped(line), ended});
}

void Regions::skip(std::string_view text, std::size_t lines) {
  line_number_ += lines;
  skipped_ += text.substr(text.size() - std::min(text.size(), look_back));
  if (skipped_.size() > 2 * look_back) skipped_.erase(0, skipped_.size() - look_back);
}

void Regions::wake() {
  std::string_view rest = skipped_;
  if (rest.size() >= look_back) {
    rest.remove_prefix(rest.size() - look_back);
    take_through(rest, '\n');
  }
  line_number_ -= count_lines(rest);
  while (!rest.empty()) take(take_through(rest, '\n'), false, true);
  skipped_.clear();
  awake_ = true;
}

}  // namespace gpureport
