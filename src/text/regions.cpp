#include "text/regions.hpp"

#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "support/count_lines.hpp"
#include "text/unescape.hpp"

namespace gpureport {
namespace {

/// How far before its first anchor a report may start.
constexpr std::size_t look_back = 4096;

InputLine input_line(std::string_view raw, bool anchored, bool has_escapes_nearby) {
  std::string_view text = raw;
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  return {.text = text,
          .anchored = anchored,
          .may_be_escaped = has_escapes_nearby && may_be_escaped(text),
          .ended = text.size() != raw.size()};
}

/// Drops the anchors before that offset, and tells whether there were any.
bool take_anchors(std::span<const std::uint32_t>& anchors, std::size_t end) {
  const std::size_t before = anchors.size();
  while (!anchors.empty() && anchors.front() < end) anchors = anchors.subspan(1);
  return anchors.size() != before;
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
  prepared.clear();
  shown_lines.clear();
  if (!is_dense || !reads_ahead) return;
  prepared.reserve(lines + 1);
  std::span<const std::uint32_t> later = anchors;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view raw = take_through(rest, '\n');
    prepare(input_line(raw, take_anchors(later, text.size() - rest.size()), may_be_escaped), scanner);
  }
}

void ScannedChunk::prepare(InputLine line, const Scanner& scanner) {
  if (line.may_be_escaped && has_terminal_controls(line.text)) {
    const std::string& shown = shown_lines.emplace_front(without_terminal_controls(line.text));
    // Where the controls make several lines of one, the router parts them.
    if (!has_terminal_controls(shown) && !shown.contains('\n'))
      line = {shown,
              {.repairs = escapes_removed},
              scanner.has_anchor(shown),
              gpureport::may_be_escaped(shown),
              line.ended};
  }
  PreparedLine& added = prepared.emplace_back(line);
  if (!is_bare_label(line.text)) added.input.start = &added.start.emplace(line.text);
}

std::vector<Segment> Regions::feed(const ScannedChunk& chunk, bool is_last) {
  const std::uint64_t first_line = line_number_;
  const std::uint64_t line_after_chunk = first_line + chunk.lines;
  std::span<const std::uint32_t> anchors = chunk.anchors;
  for (std::string_view rest = chunk.text; !rest.empty();) {
    const auto offset = [&] { return chunk.text.size() - rest.size(); };
    if (!in_region_ && skipping_) {
      if (anchors.empty()) {
        skip(rest, line_after_chunk - line_number_);
        break;
      }
      const std::string_view before = rest.substr(0, rest.rfind('\n', anchors.front() - offset()) + 1);
      skip(before, count_lines(before));
      rest.remove_prefix(before.size());
    }
    const std::string_view line = take_through(rest, '\n');
    const bool anchored = skipping_ ? take_anchors(anchors, offset()) : scanner_.has_anchor(line);

    if (!in_region_ && anchored) open_region();
    if (!in_region_) {
      skip(line, line.ends_with('\n') ? 1 : 0);
      continue;
    }
    const auto index = static_cast<std::size_t>(line_number_ - first_line);
    take(line, anchored,
         skipping_ && index < chunk.prepared.size() ? chunk.prepared[index].input
                                                    : input_line(line, anchored, chunk.may_be_escaped));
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

[[gnu::always_inline]] inline void Regions::take(std::string_view raw, bool anchored, InputLine line) {
  taken_bytes_ += raw.size();
  unanchored_bytes_ = anchored ? 0 : unanchored_bytes_ + raw.size();
  line.place.number = line_number_;
  line_number_ += raw.ends_with('\n') ? 1U : 0U;
  router_.take(line);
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
  while (!rest.empty()) {
    const std::string_view line = take_through(rest, '\n');
    take(line, false, input_line(line, false, true));
  }
  skipped_.clear();
  in_region_ = true;
}

}  // namespace gpureport
