#include "text/regions.hpp"

#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "support/count_lines.hpp"
#include "text/unescape.hpp"

namespace gpureport {
namespace {

/// How far before its first anchor a report may start.
constexpr std::size_t look_back = 4096;

std::string_view without_terminator(std::string_view line) {
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace

void ScannedChunk::scan(const Scanner& scanner, bool reads_ahead) {
  constexpr std::size_t lines_per_anchor_if_dense = 8;
  anchors.clear();
  scanner.find_anchors(text, anchors);
  lines = count_lines(text);
  const bool is_dense = anchors.size() >= lines / lines_per_anchor_if_dense;
  // Asked once of a chunk that is full of reports, the question is spared for each of its lines.
  may_be_escaped = !is_dense || gpureport::may_be_escaped(text);
  starts.clear();
  if (!is_dense || !reads_ahead) return;
  starts.reserve(lines + 1);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = without_terminator(take_through(rest, '\n'));
    is_bare_label(line) ? starts.emplace_back() : starts.emplace_back(line);
  }
}

std::vector<Segment> Regions::feed(const ScannedChunk& chunk, bool is_last) {
  const std::uint64_t first_line = line_number_;
  const std::uint64_t line_after_chunk = first_line + chunk.lines;
  auto anchor = chunk.anchors.begin();
  for (std::string_view rest = chunk.text; !rest.empty();) {
    const auto offset = [&] { return chunk.text.size() - rest.size(); };
    if (!in_region_ && skipping_) {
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
    const bool anchored = skipping_ ? anchor != first_anchor : scanner_.has_anchor(line);

    if (!in_region_ && anchored) open_region();
    if (!in_region_) {
      skip(line, line.ends_with('\n') ? 1 : 0);
      continue;
    }
    const auto index = static_cast<std::size_t>(line_number_ - first_line);
    take(line, anchored, chunk.may_be_escaped,
         index < chunk.starts.size() && chunk.starts[index] ? &*chunk.starts[index] : nullptr);
    unanchored_lines_ = anchored ? 0 : unanchored_lines_ + 1;
    if (unanchored_lines_ > max_unanchored_lines && !may_hold_hosts() && !router_.in_report()) {
      router_.cut_all();
      in_region_ = false;
    }
  }
  if (is_last) router_.finish();
  return router_.take_segments();
}

/// A host that printed no report may have printed no anchor either, and have done so long before or after the
/// others.
bool Regions::may_hold_hosts() const {
  constexpr std::uint64_t first_bytes =
      limits::mebibyte;  // Some 10,000 lines, which take a few milliseconds.
  constexpr std::uint64_t bytes_after_hosts = 16 * limits::mebibyte;
  return taken_bytes_ <= first_bytes ||
         (unanchored_bytes_ <= bytes_after_hosts && router_.has_several_hosts());
}

[[gnu::always_inline]] inline void Regions::take(std::string_view line, bool anchored, bool may_be_escaped, const LineStart* start) {
  const bool ended = line.ends_with('\n') || line.ends_with('\r');
  taken_bytes_ += line.size();
  unanchored_bytes_ = anchored ? 0 : unanchored_bytes_ + line.size();
  const std::uint64_t number = line_number_;
  line_number_ += line.ends_with('\n') ? 1U : 0U;
  line = without_terminator(line);
  router_.take({.text = line,
                .place = {number},
                .anchored = anchored,
                .may_be_escaped = may_be_escaped && gpureport::may_be_escaped(line),
                .ended = ended,
                .start = start});
}

void Regions::skip(std::string_view text, std::uint64_t lines) {
  line_number_ += lines;
  skipped_ += text.substr(text.size() - std::min(text.size(), look_back));
  if (skipped_.size() > 2 * look_back) skipped_.erase(0, skipped_.size() - look_back);
}

void Regions::open_region() {
  std::string_view rest = skipped_;
  if (rest.size() >= look_back) {
    rest.remove_prefix(rest.size() - look_back);
    take_through(rest, '\n');
  }
  line_number_ -= count_lines(rest);
  while (!rest.empty()) take(take_through(rest, '\n'), false, true);
  skipped_.clear();
  in_region_ = true;
}

}  // namespace gpureport
