#include "text/json_splitter.hpp"

#include "gpureport/json.hpp"
#include "grammar/records.hpp"
#include "record/limits.hpp"
#include "support/pegtl.hpp"

namespace gpureport {
namespace {

namespace r = grammar::records;

template <class Rule>
struct known_name : pegtl::nothing<Rule> {};

template <>
struct known_name<r::kind_name> {
  static bool apply(const auto& in, const Lexicon& lexicon) {
    return lexicon.is_record_kind(in.string_view());
  }
};

template <>
struct known_name<r::program_key> {
  static bool apply(const auto& in, const Lexicon& lexicon) { return lexicon.is_json_key(in.string_view()); }
};

std::size_t size_of_scalar(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_alnum) - text.begin());
}

bool ends_with_reports_key(std::string_view text) {
  text = trim_right(text);
  return text.ends_with(':') && trim_right(text.substr(0, text.size() - 1)).ends_with(r::reports_key.view());
}

}  // namespace

std::optional<JsonSplitter::Opening> JsonSplitter::find_opening(std::string_view line,
                                                                const Lexicon& lexicon) {
  if (!line.contains("\"")) return std::nullopt;
  if (matches<r::our_first_member, known_name>(line, lexicon)) return Opening{0, true, true};
  if (matches<r::reports_member>(line)) return Opening{0, true, false};
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos) return std::nullopt;
  if (matches<r::our_object, known_name>(line.substr(brace + 1), lexicon)) return Opening{brace, false, true};
  if (matches<r::reports_member>(line.substr(brace + 1))) return Opening{brace, false, false};
  return std::nullopt;
}

JsonSplitter::JsonSplitter(const Opening& opening, const Lexicon& lexicon, std::string host,
                           std::uint64_t line)
    : lexicon_(lexicon), host_(std::move(host)), certain_(opening.certain), line_(line) {
  if (opening.brace_on_previous_line) {
    envelope_ = {"{", {{line > 1 ? line - 1 : line}}};
    members_.push_back(0);
  }
}

void JsonSplitter::feed(std::string_view& text, std::uint64_t line, std::vector<Segment>& out) {
  line_ = line;
  while (!text.empty() && !closed_) {
    if (in_string_ || (text.front() == '"' && !members_.empty())) {
      take_string(text);
    } else if (is_space(text.front())) {
      text = trim_left(text);
      if (!target().text.ends_with(' ')) take_structure(' ', out);
    } else if (const std::size_t size = size_of_scalar(text); size != 0 && !members_.empty()) {
      append(text.substr(0, size));
      text.remove_prefix(size);
    } else {
      take_structure(text.front(), out);
      text.remove_prefix(1);
    }
  }
  if (envelope_.text.size() + report_.text.size() > limits::record_bytes) refuse(out);
}

[[gnu::always_inline]] inline void JsonSplitter::take_string(std::string_view& text) {
  std::size_t size = in_string_ ? 0 : 1;  // The opening quote.
  // The members are copied, since a write to them could change the text for all that the compiler knows.
  bool is_open = true;
  bool is_escaped = after_backslash_;
  while (size < text.size() && is_open) {
    const char c = text[size++];
    is_open = is_escaped || c != '"';
    is_escaped = !is_escaped && c == '\\';
  }
  in_string_ = is_open;
  after_backslash_ = is_escaped;
  append(text.substr(0, size));
  text.remove_prefix(size);
}

void JsonSplitter::take_structure(char c, std::vector<Segment>& out) {
  if (c == '{' || c == '[') {
    if (members_.size() == 1) in_reports_ = c == '[' && ends_with_reports_key(envelope_.text);
    members_.push_back(0);
  }
  const bool between_reports = in_reports_ && members_.size() == 2;
  if (!between_reports || c != ',') append({&c, 1});

  if (members_.empty()) {
    close(out);
  } else if (members_.size() > limits::json_depth || (c == ':' && ++members_.back() > limits::json_members)) {
    refuse(out);
  } else if (c == '}' || c == ']') {
    members_.pop_back();
    if (in_reports_ && members_.size() == 2) end_report(out);
    if (members_.size() == 1) in_reports_ = false;
    if (members_.empty()) close(out);
  }
}

[[gnu::always_inline]] inline void JsonSplitter::append(std::string_view text) {
  Page& page = target();
  if (page.lines.empty() || page.lines.back().number != line_)
    page.lines.push_back({line_, static_cast<std::uint32_t>(page.text.size())});
  if (text.size() == 1) return page.text.push_back(text.front());  // Most are, and this is no call.
  page.text += text;
}

void JsonSplitter::end_report(std::vector<Segment>& out) {
  // The envelope, which comes last, is refused for a newer schema; its reports must not be read before.
  const std::string_view head = envelope_.text;
  const std::size_t named = head.find(r::schema_start.view());
  const bool newer =
      named != std::string::npos && !head.substr(named + 1).starts_with(std::string(schema) + '"');
  if (!newer) emit(report_, out);
  report_.text.clear();  // The next report is written into the same memory.
  report_.lines.clear();
}

void JsonSplitter::close(std::vector<Segment>& out) {
  if (std::exchange(closed_, true)) return;
  // A lost quote or bracket keeps a report from ending, and only that report can show where.
  if (in_report()) end_report(out);
  emit(std::move(envelope_), out);
}

void JsonSplitter::refuse(std::vector<Segment>& out) {
  if (std::exchange(closed_, true)) return;
  emit(std::move(envelope_), out);
  if (certain_) out.back().form = Segment::Form::oversized_record;
}

void JsonSplitter::emit(Page page, std::vector<Segment>& out) {
  // With sorted keys the schema comes last, and the first report is the sign that a document is ours.
  certain_ = certain_ || matches<pegtl::until<r::our_member>, known_name>(page.text, lexicon_);
  out.push_back({certain_ ? Segment::Form::record : Segment::Form::maybe_record, host_, std::move(page)});
}

}  // namespace gpureport
