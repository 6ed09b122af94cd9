#include "text/regions.hpp"

#include <ranges>
#include <utility>

#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "support/count_lines.hpp"

namespace gpureport {
namespace {

/// How far before its first anchor a report may start.
constexpr std::size_t look_back = 4096;

/// At the input's start: some 10,000 lines, which take a few milliseconds.
constexpr std::uint64_t never_skipped_bytes = limits::mebibyte;

}  // namespace

void RoutedAhead::renumber_from(std::uint64_t first_line) {
  const auto renumber = [&](Line& line) { line.number += first_line - 1; };
  for (Segment& segment : segments) std::ranges::for_each(segment.page.lines, renumber);
  strays.for_each_place(renumber);
}

std::vector<Segment> Regions::feed(const ScannedChunk& chunk, RoutedAhead ahead, bool is_last) {
  Cursor at{chunk, line_number_};
  std::vector<Segment> segments;
  const auto route_up_to = [&](std::size_t end) {
    while (at.offset() < end) step(at);
  };
  route_up_to(ahead.begin.offset);
  if (ahead.end.offset != 0 && is_at_rest() && place_of(at) == ahead.begin &&
      router_.strays().has_room_for(ahead.strays)) {
    ahead.renumber_from(at.first_line);
    router_.strays().add(std::move(ahead.strays));
    segments = router_.take_segments();
    segments.append_range(ahead.segments | std::views::as_rvalue);
    line_number_ = at.first_line + ahead.end.lines;
    since_anchor_ = ahead.end.since_anchor;
    at.rest = chunk.text.substr(ahead.end.offset);
    take_anchors(at.anchors, ahead.end.offset);
  }
  route_up_to(chunk.text.size());
  if (is_last) router_.finish();
  segments.append_range(router_.take_segments() | std::views::as_rvalue);
  return segments;
}

RoutedAhead Regions::route_ahead(const ScannedChunk& chunk, const Lexicon& lexicon) {
  Regions guess(lexicon, true);
  guess.taken_bytes_ = never_skipped_bytes + 1;
  Cursor at{chunk, guess.line_number_};
  const auto comes_to_rest = [&] {
    while (!at.rest.empty() && !guess.has_hosts()) {
      guess.step(at);
      if (guess.is_at_rest()) return true;
    }
    return false;
  };
  if (!comes_to_rest()) return {};
  // What ends there has begun in another chunk.
  guess.router_.take_segments();
  guess.router_.strays() = {};
  RoutedAhead ahead{.begin = guess.place_of(at)};
  while (comes_to_rest()) {
    ahead.end = guess.place_of(at);
    ahead.segments.append_range(guess.router_.take_segments() | std::views::as_rvalue);
    ahead.strays.add(std::exchange(guess.router_.strays(), {}));
  }
  return ahead;
}

[[gnu::always_inline]] inline void Regions::step(Cursor& at) {
  const ScannedChunk& chunk = at.chunk;
  if (!in_region_ && skipping_) {
    if (at.anchors.empty())
      return skip(std::exchange(at.rest, {}), at.first_line + chunk.lines - line_number_);
    const std::string_view before =
        at.rest.substr(0, at.rest.rfind('\n', at.anchors.front() - at.offset()) + 1);
    skip(before, count_lines(before));
    at.rest.remove_prefix(before.size());
  }
  const std::string_view line = take_through(at.rest, '\n');
  const bool anchored = skipping_ ? take_anchors(at.anchors, at.offset()) : scanner_.has_anchor(line);

  if (!in_region_ && anchored) open_region();
  if (!in_region_) return skip(line, line.ends_with('\n') ? 1 : 0);
  const auto index = static_cast<std::size_t>(line_number_ - at.first_line);
  take(line, anchored,
       skipping_ && index < chunk.prepared.size() ? chunk.prepared[index].input
                                                  : input_line(line, anchored, chunk.may_be_escaped));
  since_anchor_.lines = anchored ? 0 : since_anchor_.lines + 1;
  if (since_anchor_.lines > max_unanchored_lines && !may_hold_hosts() && !router_.in_report()) {
    router_.cut_all();
    in_region_ = false;
  }
}

RoutedAhead::Place Regions::place_of(const Cursor& at) const {
  return {at.offset(), line_number_ - at.first_line, since_anchor_};
}

/// Whether nothing that was read so far bears on the lines to come.
bool Regions::is_at_rest() const {
  return router_.is_at_rest() && in_region_ && skipping_ && taken_bytes_ > never_skipped_bytes;
}

/// A host that printed no report may have printed no anchor either, and have done so long before or after the
/// others.
bool Regions::may_hold_hosts() const {
  constexpr std::uint64_t bytes_after_hosts = 16 * limits::mebibyte;
  return taken_bytes_ <= never_skipped_bytes ||
         (since_anchor_.bytes <= bytes_after_hosts && router_.has_several_hosts());
}

[[gnu::always_inline]] inline void Regions::take(std::string_view raw, bool anchored, InputLine line) {
  taken_bytes_ += raw.size();
  since_anchor_.bytes = anchored ? 0 : since_anchor_.bytes + raw.size();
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
