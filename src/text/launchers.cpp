#include "text/launchers.hpp"

#include "grammar/headings.hpp"
#include "grammar/launchers.hpp"
#include "grammar/shells.hpp"
#include "support/pegtl.hpp"

namespace gpureport {
namespace {

namespace l = grammar::launchers;

struct Mention {
  std::string_view hosts;
  std::string_view tasks;
  bool failed = false;
  bool is_file = false;
  bool is_title = false;
};

template <class Rule>
struct mention_action : pegtl::nothing<Rule> {};

template <>
struct mention_action<l::host> {
  static bool apply(const auto& in, Mention& mention) {
    mention.hosts = in.string_view();
    return in.size() <= longest_host_name;
  }
};

template <>
struct mention_action<l::host_list> {
  static void apply(const auto& in, Mention& mention) { mention.hosts = in.string_view(); }
};

template <>
struct mention_action<l::task_list> {
  static void apply(const auto& in, Mention& mention) { mention.tasks = in.string_view(); }
};

template <>
struct mention_action<grammar::headings::bad_outcome> {
  static void apply0(Mention& mention) { mention.failed = true; }
};

template <>
struct mention_action<grammar::headings::loop_title> {
  static void apply0(Mention& mention) { mention.is_title = true; }
};
template <>
struct mention_action<grammar::headings::bare_title> : mention_action<grammar::headings::loop_title> {};

template <>
struct mention_action<grammar::headings::file_heading> {
  static void apply0(Mention& mention) { mention.is_file = true; }
};

template <class Rule>
std::optional<Mention> mention_in(std::string_view line) {
  Mention mention;
  return matches<Rule, mention_action>(line, mention) ? std::optional(mention) : std::nullopt;
}

void add_mention(Segment::Form form, const Mention& mention, std::string_view words, Line place,
                 std::vector<Segment>& out) {
  out.push_back({form, std::string(mention.hosts), {}, std::string(mention.tasks)});
  out.back().page.add(words, place);
}

}  // namespace

bool Headings::take(const InputLine& line, const StampedLine& stamped, std::vector<Segment>& out) {
  if (line.text.empty()) return false;
  if (!plain_.host().empty()) end_section_at_prompt(line.text, out);
  takes_bare_titles_ =
      takes_bare_titles_ && (!plain_.host().empty() || matches<grammar::headings::bare_title>(line.text));
  if (is_blank(line.text.front())) return take_minion_failure(line, out);
  // A heading starts or ends with a mark, unless the output follows on its line as a string.
  if (!(line.may_be_escaped ||
        matches<grammar::headings::heading_end>(line.text.substr(line.text.size() - 1)) ||
        matches<grammar::headings::title_marks>(line.text)))
    return false;
  if (matches<grammar::headings::rule>(line.text)) return take_rule(out);

  // An address looks like a stamp, so the whole line is tried first.
  auto heading = mention_in<grammar::headings::section_heading>(line.text);
  if (!heading && stamped.has_stamps) heading = mention_in<grammar::headings::section_heading>(stamped.rest);
  if (!heading && matches<grammar::headings::bare_title>(line.text)) {
    if (takes_bare_titles_) {
      heading = mention_in<grammar::headings::bare_title>(line.text);
    } else {
      doubtful_title_line_ = line.place.number;
    }
  }
  if (!heading) return false;
  // Titles that count from gpu0 number the GPUs of one machine.
  counts_gpus_ = counts_gpus_ || (heading->is_title && heading->hosts == "gpu0");
  if (counts_gpus_ && heading->is_title && matches<grammar::headings::gpu_number>(heading->hosts))
    return false;
  start_section(heading->hosts, heading->is_file ? Prompts::may_be_content : Prompts::end_section, out);
  add_mention(heading->failed ? Segment::Form::complaint : Segment::Form::heading, *heading, line.text,
              line.place, out);
  return !line.text.contains("{");  // Ansible's JSON holds the output.
}

Page Headings::take_back_bare_titles(const InputLine& label, std::size_t first_undecided) {
  constexpr std::uint64_t most_lines_above = 4;  // A table may have a time and a border first.
  const auto title_line = std::exchange(doubtful_title_line_, std::nullopt);
  if (!title_line || label.place.number - *title_line > most_lines_above || !plain_.host().empty()) return {};
  for (std::size_t index = first_undecided; index < plain_.lines(); ++index) {
    takes_bare_titles_ = matches<grammar::headings::bare_title>(plain_.line(index));
    if (takes_bare_titles_) return plain_.take_back(index);
  }
  return {};
}

bool Headings::take_minion_failure(const InputLine& line, std::vector<Segment>& out) {
  if (!matches<l::minion_failure>(line.text)) return false;
  auto minion = plain_.lines() != 0 ? mention_in<l::minion>(plain_.line(plain_.lines() - 1)) : std::nullopt;
  if (takes_bare_titles_ && plain_.lines() == 0) minion = Mention{.hosts = plain_.host()};
  add_mention(minion ? Segment::Form::complaint : Segment::Form::abandonment, minion.value_or(Mention()),
              line.text, line.place, out);
  return true;
}

bool Headings::take_rule(std::vector<Segment>& out) {
  const std::size_t lines = plain_.lines();
  const auto heading = lines >= 2 && matches<grammar::headings::rule>(plain_.line(lines - 2))
                           ? mention_in<grammar::headings::heading_between_rules>(plain_.line(lines - 1))
                           : std::nullopt;
  // A word between two rules may be anybody's title; a host has a number, or is in lower case.
  if (!heading || is_ordinary_word(heading->hosts) ||
      (std::ranges::none_of(heading->hosts, is_digit) && std::ranges::any_of(heading->hosts, is_upper)))
    return false;
  const std::string hosts(heading->hosts);
  plain_.take_back(lines - 2);
  start_section(hosts, Prompts::end_section, out);
  return true;
}

void Headings::start_section(std::string_view hosts, Prompts prompts, std::vector<Segment>& out) {
  plain_.rename(hosts, out);
  prompts_ = prompts;
  ++count_;
}

void Headings::end_section_at_prompt(std::string_view line, std::vector<Segment>& out) {
  const bool is_prompt = matches<grammar::shells::prompt>(line);
  if (prompts_ == Prompts::may_be_content) prompts_ = is_prompt ? Prompts::are_content : Prompts::end_section;
  if (prompts_ == Prompts::end_section && (is_prompt || matches<grammar::headings::next_step>(line)))
    plain_.rename({}, out);
}

bool take_launcher_message(const InputLine& line, const StampedLine& stamped, std::vector<Segment>& out) {
  if (matches<l::no_message>(stamped.rest)) return false;
  const auto take = [&](Segment::Form form, const std::optional<Mention>& mention) {
    if (mention) add_mention(form, *mention, stamped.rest, line.place, out);
    return mention.has_value();
  };
  return take(Segment::Form::complaint, mention_in<l::failure>(stamped.rest)) ||
         take(Segment::Form::unreached, mention_in<l::unreached>(stamped.rest)) ||
         take(Segment::Form::placement, mention_in<l::placement>(stamped.rest)) ||
         take(Segment::Form::pending, mention_in<l::pending>(stamped.rest)) ||
         take(Segment::Form::interrupt, mention_in<l::interrupt>(stamped.rest)) ||
         take_abandonment(stamped.rest, line.place, out);
}

bool take_abandonment(std::string_view words, Line place, std::vector<Segment>& out) {
  if (!matches<l::abandonment>(words)) return false;
  add_mention(Segment::Form::abandonment, {}, words, place, out);
  return true;
}

bool tells_of_death(std::string_view line) { return matches<grammar::shells::tells_of_death>(line); }

std::string_view host_in_title(std::string_view line) {
  return mention_in<grammar::headings::title>(line).value_or(Mention()).hosts;
}

bool is_launcher_remark(const StampedLine& line) { return matches<l::remark>(line.rest); }

bool says_command_failed(std::string_view words) {
  return matches<grammar::shells::could_not_run>(trim_left(words));
}

}  // namespace gpureport
