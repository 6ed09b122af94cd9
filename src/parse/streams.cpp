#include "parse/streams.hpp"

#include "record/limits.hpp"
#include "support/ascii.hpp"

namespace gpureport {
namespace {

/// The rows of a table have no anchor, but end in a figure with one decimal.
bool may_be_row(std::string_view line) {
  while (!line.empty() && !is_alnum(line.back())) line.remove_suffix(1);
  return line.size() > 2 && is_digit(line.back()) && line[line.size() - 2] == '.';
}

/// Reports that never say that they have ended are cut apart where one begins: at a banner if there are any.
bool must_cut_before(const InputLine& line, std::size_t bytes) {
  if (bytes <= limits::report_bytes / 32) return false;
  const bool is_banner =
      line.anchored && (contains(line.text, "Starting...") || contains(line.text, "Device Query ("));
  return is_banner || (bytes > limits::report_bytes / 2 && contains(line.text, "Device 0:")) ||
         bytes > limits::report_bytes;
}

}  // namespace

bool Stream::take_record(const InputLine& line, std::vector<Segment>& out) {
  if (!json_ && !(line.anchored && line.may_be_escaped)) return false;
  last_line_ = line.place.number;
  bool taken = false;
  for (std::string_view rest = line.text; json_ || !rest.empty();) {
    // A new record at the start of a line shows that the one before it was cut off.
    if (json_ && rest.starts_with("{\"schema\"")) json_->close(out);
    if (!json_ || json_->closed()) {
      json_.reset();
      const auto opening = JsonSplitter::find_opening(rest);
      const bool follows_brace = !page_.lines.empty() && trim_right(page_.line(lines() - 1)).ends_with('{');
      if (!opening || (opening->brace_on_previous_line && !follows_brace)) break;
      if (opening->brace_on_previous_line) take_back(lines() - 1);
      rest.remove_prefix(opening->offset);
      json_ = std::make_unique<JsonSplitter>(*opening, host_, line.place.number);
    }
    json_->feed(rest, line.place.number, out);
    taken = json_->certain();
    if (!json_->closed()) break;
    json_.reset();
    if (!trim_left(rest).starts_with('{')) break;
  }
  return taken;
}

void Stream::take_text(const InputLine& line, std::vector<Segment>& out) {
  if (must_cut_before(line, bytes())) cut_text(out);

  if (page_.lines.empty() && host_.empty()) {  // Hosts may be many.
    constexpr std::size_t usual_lines = 48;
    page_.lines.reserve(usual_lines);
    page_.text.reserve(usual_lines * 64);
  }
  page_.add(line.text, line.place);
  last_line_ = line.place.number;
  anchored_ = anchored_ || line.anchored;
  quiet_ = line.anchored || (anchored_ && may_be_row(line.text)) ? 0 : quiet_ + 1;
  if (anchored_ ? quiet_ > quiet_lines || (line.ended && ends_report(line.text)) : quiet_ > 2 * quiet_lines)
    cut_text(out);
}

bool Stream::ends_report(std::string_view line) const {
  line = trim_right(line);
  if (line.ends_with("Boost is enabled.") || line == "PASSED" || line.ends_with("Test PASSED")) return true;
  // bandwidthTest goes on with a note, which tells what its megabyte is.
  return line.ends_with("Result = FAIL") || (line.ends_with("Result = PASS") && !contains(page_.text, "B/s"));
}

Page Stream::take_back(std::size_t first) {
  Page taken;
  for (std::size_t index = first; index < lines(); ++index) taken.add(page_.line(index), page_.lines[index]);
  if (first < lines()) page_.text.resize(page_.lines[first].begin);
  page_.lines.resize(std::min(first, lines()));
  anchored_ = anchored_ && !page_.lines.empty();
  return taken;
}

void Stream::cut_text(std::vector<Segment>& out) {
  if (anchored_ || (!host_.empty() && !page_.lines.empty())) {
    out.push_back({anchored_ ? Segment::Form::text : Segment::Form::remarks, host_, std::move(page_)});
  }
  page_ = {};
  quiet_ = 0;
  anchored_ = false;
}

void Stream::cut(std::vector<Segment>& out) {
  if (json_) json_->close(out);
  json_.reset();
  cut_text(out);
}

void Stream::rename(std::string_view host, std::vector<Segment>& out) {
  cut(out);
  host_ = host;
}

}  // namespace gpureport
