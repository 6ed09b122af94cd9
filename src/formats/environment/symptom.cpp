// From a line with a symptom's words in it to the symptom.
#include "formats/environment/format.hpp"
#include "formats/samples/tokens.hpp"
#include "grammar/symptoms.hpp"
#include "record/cuda_error_names.hpp"
#include "record/symptoms.hpp"
#include "support/printable.hpp"

namespace gpureport::environment {
namespace {

namespace rules = grammar::symptoms;

template <class Rule>
struct pick : pegtl::nothing<Rule> {};

template <class... Rules>
struct pick<rules::picked<Rules...>> {
  static void apply(const auto& in, std::string_view& picked) { picked = in.string_view(); }
};

/// Empty if the rule does not match.
template <class Rule>
std::string_view picked_by(std::string_view text) {
  std::string_view picked;
  return matches<Rule, pick>(text, picked) ? picked : std::string_view();
}

template <class Rule>
std::optional<std::uint32_t> number_picked_by(std::string_view text) {
  const std::string_view digits = picked_by<Rule>(text);
  return digits.empty() ? std::nullopt : value_as<std::uint32_t>(leading_number(digits));
}

/// The text on both sides of a token, as far as it can have a bearing.
struct Surroundings {
  std::string_view before;
  std::string_view after;
  std::string_view all;
  std::string_view onward;  ///< Past the end of the line too.

  Surroundings(const Page& page, const Token& token) {
    constexpr std::size_t reach = 300;  // Also bounds the work on a log that is one line.
    const std::size_t begin = std::max<std::size_t>(page.lines[token.first_line].begin,
                                                    token.begin - std::min<std::size_t>(token.begin, reach));
    const std::size_t end =
        std::clamp<std::size_t>(page.end_of(token.last_line), token.end, token.end + reach);
    before = page.slice(begin, token.begin);
    after = page.slice(token.end, end);
    all = page.slice(begin, end);
    onward = std::string_view(page.text).substr(token.end, reach);
  }
};

/// The line, or of a long one the part around the token.
std::string shown(const Surroundings& line) {
  constexpr std::size_t most_before = 70;
  constexpr std::size_t most_after = 110;
  std::string_view text = line.all;
  const bool cuts_start = line.before.size() > most_before;
  const bool cuts_end = line.after.size() > most_after;
  if (cuts_end)
    text.remove_suffix(line.after.size() - std::min(line.after.rfind(' ', most_after), most_after));
  if (cuts_start)
    text.remove_prefix(std::min(line.before.find(' ', line.before.size() - most_before), line.before.size()));
  return printable((cuts_start ? "... " : "") + unwrapped(text) + (cuts_end ? " ..." : ""));
}

std::string newest_gcc_in(std::string_view words) {
  const std::string_view limit = picked_by<rules::gcc_limit>(words);
  const auto version = parse_version(limit);
  if (!words.contains("and up")) return std::string(limit);
  if (!version || version->minor == 0) return {};
  return to_string(Version{version->major, static_cast<std::uint16_t>(version->minor - 1)});
}

std::optional<Symptom> from_row(const SymptomRow& row, const Surroundings& line) {
  Symptom symptom{.id = std::string(row.id)};
  bool holds = true;
  switch (row.argument) {
    case Argument::none: break;
    case Argument::number: symptom.code = number_picked_by<rules::first_number>(line.after); break;
    case Argument::xid:
      symptom.code = number_picked_by<rules::xid_number>(line.after);
      symptom.detail = picked_by<rules::xid_address>(line.all.substr(line.before.size()));
      break;
    case Argument::architecture: symptom.code = number_picked_by<rules::architecture>(line.all); break;
    case Argument::library:
      symptom.detail = picked_by<rules::library>(line.all);
      holds = !symptom.detail.empty();
      break;
    case Argument::loaded_path:
      holds = !matches<rules::linker_option>(line.all) && !line.before.contains("Found");
      break;
    case Argument::newest_gcc: symptom.detail = newest_gcc_in(line.after); break;
    case Argument::needed_cuda: symptom.detail = picked_by<rules::dotted_version>(line.after); break;
    case Argument::served_cuda:
      if (const auto level = number_picked_by<rules::api_version>(line.after))
        symptom.detail = to_string(api_version(*level));
      break;
    case Argument::gpu_context: holds = matches<rules::gpu_context>(line.all); break;
    case Argument::torch_context: holds = matches<rules::torch_context>(line.before); break;
    case Argument::answer_false: holds = matches<rules::answer_false>(line.onward); break;
    case Argument::answer_no_gpu: holds = matches<rules::answer_no_gpu>(line.onward); break;
    case Argument::after_gpu_number: holds = matches<rules::gpu_number_last>(line.before); break;
    case Argument::after_thread: holds = line.before.contains("thread: ["); break;
    case Argument::fatal: holds = line.after.contains(", Fatal"); break;
    case Argument::status:
      holds = !matches<rules::success_status>(line.after) || !row.text.ends_with('_');
      break;
  }
  return holds ? std::optional(symptom) : std::nullopt;
}

std::optional<Symptom> from_token(const Page& page, const Token& token, const Surroundings& line) {
  const auto words = token.get<std::string_view>(own::words).value_or("");
  if (token.is(type::message))
    return from_row(*std::ranges::find(symptom_rows, words, &SymptomRow::text), line);
  if (token.is(type::everyday_error_text) && !matches<rules::gpu_context>(line.all)) return std::nullopt;

  if (token.is(type::everyday_error_words)) {
    const bool is_about_gpu = matches<rules::gpu_words>(line.all) && !matches<rules::no_error>(line.after);
    return is_about_gpu ? std::optional(Symptom{.id = "unknown"}) : std::nullopt;
  }
  std::optional<std::uint32_t> code;
  if (token.is(samples::type::verdict)) return Symptom{.id = "unknown"};
  if (token.is(samples::type::stderr_failure)) {
    code = cuda_code_of({.code = token.get<std::uint32_t>("code"), .message = token.text("message")});
  } else if (token.is(type::error_words)) {
    if (matches<rules::no_error>(line.after)) return std::nullopt;
    if (const auto number = token.get<std::uint32_t>("code")) code = renumbered(*number);
  } else {
    code = cuda_code_of({.message = token.is(type::error_name) ? unwrapped(page.slice(token.begin, token.end))
                                                               : std::string(words)});
  }
  if (code == 0U) return std::nullopt;
  if (code == cuda_error_code("CUDA_ERROR_OUT_OF_MEMORY") && matches<rules::host_memory>(line.all))
    code.reset();
  return Symptom{.id = std::string(code ? cuda_error_id : "unknown"), .code = code};
}

bool is_only_mentioned(const Token& token, const Surroundings& line) {
  return matches<rules::code_before>(line.before) || matches<rules::mention_before>(line.before) ||
         matches<rules::searched_in>(line.after) ||
         (token.is(type::error_name) && matches<rules::code_after>(line.after));
}

/// Lower is more telling.
std::ptrdiff_t rank_of(const Token& token, const Symptom& symptom) {
  constexpr std::array order{&type::message,     &type::error_text,
                             &type::error_name,  &type::everyday_error_text,
                             &type::error_words, &type::everyday_error_words};
  const Meaning* const meaning = meaning_of(symptom);
  const std::ptrdiff_t unexplained = meaning == nullptr ? (symptom.code ? 2 : 3)
                                     : meaning->causes.claim == Causes::Claim::perhaps ? 1
                                                                                       : 0;
  return unexplained * std::ssize(order) + (std::ranges::find(order, token.type) - order.begin());
}

}  // namespace

std::optional<Symptom> symptom_in(const Page& page, Run tokens) {
  std::optional<Symptom> best;
  std::ptrdiff_t best_rank = 0;
  for (const Token* token : tokens) {
    const Surroundings line(page, *token);
    auto symptom = from_token(page, *token, line);
    if (!symptom && token->is(type::message)) continue;
    // That one is a line of code and its answer.
    if (is_only_mentioned(*token, line) && !(symptom && (matches<rules::answer_false>(line.onward) ||
                                                         matches<rules::answer_no_gpu>(line.onward))))
      return std::nullopt;
    if (!symptom) continue;
    const std::ptrdiff_t rank = rank_of(*token, *symptom);
    if (best && rank >= best_rank) continue;
    best_rank = rank;
    best = std::move(symptom);
    best->text = shown(line);
    best->line = page.lines[token->first_line].number;
  }
  return best;
}

}  // namespace gpureport::environment
