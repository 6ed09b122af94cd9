#include "text/router.hpp"

#include <algorithm>

#include "support/ascii.hpp"
#include "text/unescape.hpp"

namespace gpureport {
namespace {

/// A notebook in a job's JSON log in Ansible's output has three.
constexpr int deepest_nesting = 3;

/// A host that has said nothing for this many lines of the input has stopped.
constexpr std::uint64_t longest_silence = 1'000'000;
constexpr std::uint64_t lines_between_looks = 1U << 16U;

/// The line from where its prefix ends.
InputLine line_from(std::string_view rest, InputLine line, std::string_view process = {}) {
  line.place.margin = static_cast<std::uint16_t>(line.place.margin + line.text.size() - rest.size());
  line.text = rest;
  line.start = nullptr;
  line.process_bytes = static_cast<std::uint32_t>(process.size());
  return line;
}

}  // namespace

InputLine Router::line_of(std::string_view text, Line place) const {
  return {text, place, lexicon_.scanner().has_anchor(text), may_be_escaped(text)};
}

void Router::take(const InputLine& line) {
  const std::uint64_t number = line.place.number;
  if (number / lines_between_looks != std::exchange(previous_.number, number) / lines_between_looks &&
      number > longest_silence)
    cut_hosts_silent_since(number - longest_silence);
  unescape(line, 0);
}

void Router::unescape(const InputLine& line, int depth) {
  if (!line.may_be_escaped || !has_terminal_controls(line.text)) return route(line, depth);

  const std::string shown = without_terminal_controls(line.text);
  InputLine cleaned = line;
  cleaned.place.repairs |= escapes_removed;
  take_lines(shown, {}, cleaned, depth);
}

/// Takes the lines that one line of the input turned out to hold.
void Router::take_lines(std::string_view lines, std::string_view prefix, const InputLine& from, int depth) {
  std::string prefixed;
  do {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(lines, [](char c) { return c == '\r' || c == '\n'; }) - lines.begin());
    const std::string_view text =
        prefix.empty() ? lines.substr(0, end) : prefixed.assign(prefix).append(lines.substr(0, end));
    const bool is_last = end == lines.size();
    lines.remove_prefix(std::min(end + (lines.substr(end).starts_with("\r\n") ? 2 : 1), lines.size()));
    InputLine line = line_of(text, from.place);
    line.ended = from.ended || !is_last;
    unescape(line, depth);
  } while (!lines.empty());
}

void Router::route(const InputLine& line, int depth) {
  if (line.anchored && is_bare_label(line.text)) {
    if (!(previous_.ended && route_by_turn(plain_.host(), line, line, depth)))
      route_untagged(line, true, depth);
  } else if (plain_.in_record() && turns_.empty() && is_bare_json(line.text)) {
    route_untagged(line, line.anchored, depth);
  } else {
    route_by_prefix(line, depth);
  }
  previous_.ended = line.ended;
  if (turns_.has_new_segments()) split_turns();
}

void Router::route_by_prefix(const InputLine& line, int depth) {
  auto [stamped, tag] = line.start != nullptr ? *line.start : LineStart(line.text);
  if (!previous_.ended || !plain_.host().empty()) tag.reset();
  const bool is_hosts = tag && detector_.styles.test(tag->style);
  const bool is_heading = headings_.take(line, stamped, segments_);
  const bool is_message = !is_heading && (is_hosts ? take_abandonment(tag->rest, line.place, segments_)
                                                   : take_launcher_message(line, stamped, segments_));
  // It also tells why a report without a prefix breaks off.
  if (is_message && !is_hosts && plain_.in_report() && plain_.host().empty() && tells_of_death(line.text))
    deliver(plain_, line, line, depth);
  const bool is_launchers = is_heading || is_message;
  if (!is_launchers && !(previous_.ended && route_by_turn(plain_.host(), line, line, depth)))
    route_by_tag(line, stamped, tag, depth);
}

void Router::route_by_tag(const InputLine& line, const StampedLine& stamped, const std::optional<Tag>& tag,
                          int depth) {
  if (tag && !detector_.prefixes_name_hosts() && hosts_.find(tag->host) == nullptr && wins_vote(*tag, line))
    accept_hosts(*tag);
  Stream* const stream = tag ? stream_of(*tag, line) : nullptr;
  if (stream != nullptr) {
    const InputLine rest = line_from(tag->rest, line, tag->process);
    if (!route_by_turn(stream->host(), line, rest, depth)) deliver(*stream, line, rest, depth);
    return;
  }
  if (tag) strays_.add(*tag, line);
  route_untagged(line, line.anchored && !tag && !is_launcher_remark(stamped), depth);
}

/// A label without a prefix shows that the prefixes before it named no hosts.
void Router::route_untagged(const InputLine& line, bool is_bare_label, int depth) {
  if (is_bare_label && headings_.has_doubtful_title())
    route_anew(headings_.take_back_bare_titles(line, detector_.undecided_from));
  if (continues_previous(line)) {
    deliver(*previous_.stream, line, line, depth);
    return;
  }
  // A line of JSON has no prefix, but the lines that it holds may.
  const bool is_text = deliver(plain_, line, line, depth);
  if (is_text && is_bare_label) detector_.reject(plain_.lines());
  detector_.undecided_from = std::min(detector_.undecided_from, plain_.lines());
}

bool Router::route_by_turn(const std::string& host, const InputLine& line, const InputLine& rest, int depth) {
  const auto writer = turns_.empty() ? std::nullopt : turns_.follow(host, rest, hosts_);
  if (writer) deliver(open_learned(writer->name), line, line_from(writer->rest, rest), depth);
  return writer.has_value();
}

Stream& Router::open_learned(std::string_view writer) {
  Stream& stream = open(writer);
  stream.mark_as_learned();
  return stream;
}

Stream& Router::open(std::string_view host) {
  if (Stream* known = hosts_.find(host)) return *known;
  previous_.stream = nullptr;  // Opening a stream may remove others.
  return hosts_.open(host, lexicon_);
}

Stream* Router::stream_of(const Tag& tag, const InputLine& line) {
  if (Stream* known = hosts_.find(tag.host)) return known;
  if (!detector_.prefixes_name_hosts()) return nullptr;
  const bool starts_output = tag.rest == "{" || lexicon_.starts_report(tag.rest);
  const bool is_labelled = line.anchored && !tag.is_before_value();
  if (!starts_output && !is_labelled &&
      !(detector_.styles.test(tag.style) && detector_.families.has(tag.host)))
    return nullptr;
  detector_.families.add(tag.host);
  if (starts_output) detector_.styles.set(tag.style);
  return &open(tag.host);
}

/// A terminal that wraps a host's line gives the rest no prefix.
bool Router::continues_previous(const InputLine& line) const {
  constexpr std::size_t longest_word = 16;
  if (previous_.stream == nullptr || previous_.stream == &plain_) return false;
  if (!previous_.ended) return true;
  return previous_.stream->in_report() && !line.text.empty() &&
         previous_.width + longest_word >= previous_.widest_with_host && !has_writer_of_its_own(line);
}

/// A writer whose name fits no rule may stand between hosts whose names do.
bool Router::has_writer_of_its_own(const InputLine& line) const {
  constexpr std::size_t shortest_prefix = 4;
  if (plain_.in_report() && plain_.lines() != 0 && !is_blank(line.text.front()) &&
      line.text.size() >= shortest_prefix &&
      plain_.line(plain_.lines() - 1).starts_with(line.text.substr(0, shortest_prefix)))
    return true;
  return line.anchored && lexicon_.starts_report(line.text);
}

/// The plain stream's first line that may be a host's. Another writer's lines may have put off the vote.
std::size_t Router::first_line_of(const Tag& tag) const {
  const std::size_t undecided = std::min(detector_.undecided_from, plain_.lines());
  for (std::size_t index = undecided - std::min(undecided, max_unanchored_lines); index < undecided;
       ++index) {
    const auto earlier = tag_of(StampedLine(plain_.line(index)));
    if (earlier && earlier->host == tag.host) return index;
  }
  return undecided;
}

/// Whether this line is enough to show that the prefixes name hosts. A table may have only one labelled line.
bool Router::wins_vote(const Tag& tag, const InputLine& line) {
  if (!line.anchored || tag.is_before_value())
    return previous_.label_heads_table && detector_.vote_by_row(tag);
  previous_.label_heads_table = lexicon_.heads_table(tag.rest);
  return detector_.vote(tag, lexicon_.is_list_entry(tag.rest)) ||
         JsonSplitter::find_opening(tag.rest, lexicon_);
}

/// The lines that were in doubt are routed again.
void Router::accept_hosts(const Tag& tag) {
  detector_.accept(tag);
  const Page undecided = plain_.take_back(first_line_of(tag));
  open(tag.host);
  // First the names, since a host's first lines may be anything.
  for (std::size_t index = 0; index < undecided.lines.size(); ++index) {
    const std::string_view text = undecided.line(index);
    if (const auto earlier = lexicon_.scanner().has_anchor(text) ? tag_of(StampedLine(text)) : std::nullopt)
      detector_.families.add(earlier->host);
  }
  route_anew(undecided);
  detector_.accept(tag);
}

void Router::route_anew(const Page& lines) {
  for (std::size_t index = 0; index < lines.lines.size(); ++index)
    route(line_of(lines.line(index), lines.lines[index]), deepest_nesting);
}

/// Gives the stream the `rest` of the line. False if that held other lines, which were routed in its place.
bool Router::deliver(Stream& stream, const InputLine& line, const InputLine& rest, int depth) {
  const auto follow = [&] {
    previous_.stream = &stream;
    previous_.width = line.text.size();
    if (rest.text.size() != line.text.size())
      previous_.widest_with_host = std::max(previous_.widest_with_host, line.text.size());
    return true;
  };
  bool is_record = false;
  if (stream.in_record() || (rest.may_be_escaped && rest.anchored))
    change(stream, [&] { is_record = stream.take_record(rest, segments_); });
  if (is_record) return follow();

  // The last string of a JSON array has no comma to give it away.
  const bool may_be_string = rest.may_be_escaped || (depth == 0 && previous_.was_json_string);
  const auto lines = may_be_string && depth < deepest_nesting ? lines_in_strings(rest.text) : std::nullopt;
  if (depth == 0) previous_.was_json_string = lines.has_value();
  if (lines && (!rest.anchored || lexicon_.scanner().has_anchor(*lines))) {
    InputLine decoded = line;
    decoded.place.repairs |= escapes_removed;
    // The decoder ends every string with a newline, which a cut one did not have.
    const bool cut = !rest.ended && !rest.text.substr(rest.text.rfind('\\') + 1).contains("\"");
    previous_.ended = true;
    take_lines(std::string_view(*lines).substr(0, lines->size() - (cut ? 1 : 0)),
               line.text.substr(0, line.text.size() - rest.text.size()), decoded, depth + 1);
    return false;
  }
  change(stream, [&] { stream.take_text(rest, segments_); });
  return follow();
}

/// Each new segment that holds writers in turn gives way to theirs.
void Router::split_turns() {
  while (const auto mixed = turns_.take_mixed()) route_again(*mixed);
}

void Router::route_again(const Segment& mixed) {
  const auto its_stream = [&]() -> Stream& {
    return mixed.host == plain_.host() ? plain_ : open(mixed.host);
  };
  // A page that grew too long was cut before a line, which is now the stream's only one.
  Page later;
  Stream& stream = its_stream();
  change(stream, [&] { later = stream.take_back(0); });

  const bool ended = std::exchange(previous_.ended, true);
  for (const Page* page : {&mixed.page, &std::as_const(later)}) {
    for (std::size_t index = 0; index < page->lines.size(); ++index) {
      InputLine line = line_of(page->line(index), page->lines[index]);
      line.ended = !page->ends_mid_line || index + 1 != page->lines.size();
      if (const auto writer = turns_.writer_of(mixed.host, line)) {
        deliver(open_learned(writer->name), line, line_from(writer->rest, line), deepest_nesting);
      } else {
        deliver(continues_previous(line) ? *previous_.stream : its_stream(), line, line, deepest_nesting);
      }
      if (!line.ended) previous_.stream->cut_last_line();
    }
  }
  previous_.ended = ended;
}

bool Router::is_at_rest() const {
  return plain_.is_at_rest() && !has_hosts() && headings_.is_at_rest() && detector_.is_at_rest() &&
         turns_.is_at_rest() && previous_.ended && !previous_.was_json_string;
}

void Router::cut_hosts_silent_since(std::uint64_t line) {
  hosts_.cut_silent_since(line, segments_);
  previous_.stream = nullptr;
}

void Router::cut_all() {
  const auto cut_streams = [&] {
    cut_hosts_silent_since(UINT64_MAX);
    plain_.rename({}, segments_);
  };
  cut_streams();
  split_turns();
  cut_streams();  // Those that the split has filled.
  turns_.release();
  detector_.restart();
  previous_.widest_with_host = 0;
  previous_.ended = true;
}

std::vector<Segment> Router::take_segments() {
  turns_.restart();
  return std::exchange(segments_, {});
}

void Router::finish() {
  if (!previous_.ended && previous_.stream != nullptr) previous_.stream->cut_last_line();
  cut_all();
  strays_.finish(detector_, segments_);
}

}  // namespace gpureport
