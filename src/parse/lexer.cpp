// The actions of the report grammar: they turn matches into values, values into facts and facts into tokens.
#include "parse/lexer.hpp"

#include <charconv>

#include "grammar/reports.hpp"
#include "parse/pegtl.hpp"
#include "parse/token_builder.hpp"

namespace gpureport {
namespace {

namespace g = grammar;

template <class Rule>
struct action : pegtl::nothing<Rule> {};

/// Backtracking does not undo actions, so whatever a rule that fails has added is taken back here.
template <class Rule, pegtl::apply_mode A, template <class...> class Action,
          template <class...> class Control, class Commit>
bool match_and_commit(TextInput& in, TokenBuilder& builder, Commit commit) {
  auto rewind = in.mark<pegtl::rewind_mode::required>();
  const auto before = builder.checkpoint();
  const bool matched = pegtl::match<Rule, A, pegtl::rewind_mode::active, Action, Control>(in, builder) &&
                       (A == pegtl::apply_mode::nothing || commit(before));
  if (!matched) builder.roll_back(before);
  return rewind(matched);
}

template <Role TokenRole>
struct make_token : pegtl::maybe_nothing {
  template <class Rule, pegtl::apply_mode A, pegtl::rewind_mode, template <class...> class Action,
            template <class...> class Control>
  [[gnu::flatten]] static bool match(TextInput& in, TokenBuilder& builder) {
    const char* const begin = in.current();
    return match_and_commit<Rule, A, Action, Control>(in, builder, [&](const auto& before) {
      builder.add_token(TokenRole, {begin, in.current()}, before);
      return true;
    });
  }
};

template <g::literal Name>
struct make_fact : pegtl::maybe_nothing {
  template <class Rule, pegtl::apply_mode A, pegtl::rewind_mode, template <class...> class Action,
            template <class...> class Control>
  static bool match(TextInput& in, TokenBuilder& builder) {
    static constexpr Key key(Name.view());
    if constexpr (A == pegtl::apply_mode::action) builder.start_fact();
    return match_and_commit<Rule, A, Action, Control>(in, builder,
                                                      [&](const auto&) { return builder.add_fact(key); });
  }
};

template <Role TokenRole, g::literal Opening, class... Rest>
struct action<g::token<TokenRole, Opening, Rest...>> : make_token<TokenRole> {};

template <Role TokenRole, class... Rules>
struct action<g::unlabelled<TokenRole, Rules...>> : make_token<TokenRole> {};

template <g::literal Name, class... Rules>
struct action<g::states<Name, Rules...>> : make_fact<Name> {};

template <g::literal Label>
struct action<g::spelling<Label>> {
  static void apply(const auto& in, TokenBuilder& builder) {
    if (in.size() != Label.view().size()) builder.note_splits(in.string_view(), Label.view());
  }
};

template <g::literal Name, class... Rules>
struct action<g::means<Name, Rules...>> {
  static void apply0(TokenBuilder& builder) { builder.set_value(Name.view()); }
};

template <bool Truth, class... Rules>
struct action<g::truth<Truth, Rules...>> {
  static void apply0(TokenBuilder& builder) { builder.set_value(Truth); }
};

template <class... Rules>
struct action<g::text<Rules...>> {
  static void apply(const auto& in, TokenBuilder& builder) { builder.set_value(in.string_view()); }
};

template <class Break, unsigned LeastBreaks>
struct action<g::digits<Break, LeastBreaks>> {
  static bool apply(const auto& in, TokenBuilder& builder) { return builder.add_number(in.string_view()); }
};

template <class Whole, class... Fraction>
struct action<g::decimal<Whole, Fraction...>> {
  static bool apply(const auto& in, TokenBuilder& builder) { return builder.set_decimal(in.string_view()); }
};

template <>
struct action<g::version> {
  static bool apply(const auto& in, TokenBuilder& builder) { return builder.set_version(in.string_view()); }
};

template <>
struct action<g::environment::hexadecimal> {
  static bool apply(const auto& in, TokenBuilder& builder) {
    std::uint32_t number = 0;
    const bool fits = std::from_chars(in.begin(), in.end(), number, 16).ec == std::errc();
    builder.set_value(std::uint64_t{number});
    return fits;
  }
};

template <auto Step, auto... Arguments>
struct call {
  static auto apply0(TokenBuilder& builder) { return (builder.*Step)(Arguments...); }
};

// clang-format off
template <> struct action<g::unreadable> : call<&TokenBuilder::mark_unreadable> {};
template <> struct action<g::open_ended> : call<&TokenBuilder::mark_open_ended> {};
template <> struct action<g::zero> : call<&TokenBuilder::set_zero> {};
template <> struct action<g::cuda_version> : call<&TokenBuilder::shorten_minor_version> {};
template <> struct action<g::api_level> : call<&TokenBuilder::convert_api_level> {};
template <> struct action<g::device_query::kilohertz> : call<&TokenBuilder::convert_to_megahertz, 1> {};
template <> struct action<g::device_query::megahertz> : call<&TokenBuilder::convert_to_megahertz, 1'000> {};
template <> struct action<g::device_query::gigahertz> : call<&TokenBuilder::convert_to_megahertz, 1'000'000> {};
// clang-format on

using Extra = std::pair<std::string, std::string>;

template <class Rule>
struct extra_action : pegtl::nothing<Rule> {};

template <>
struct extra_action<g::device_query::unknown_label> {
  static void apply(const auto& in, Extra& extra) { extra.first = unwrapped(in.string_view()); }
};

template <>
struct extra_action<g::device_query::unknown_value> {
  static void apply(const auto& in, Extra& extra) { extra.second = unwrapped(in.string_view()); }
};

}  // namespace

void find_tokens(std::string_view text, Tokens& tokens) {
  TokenBuilder builder(text, tokens);
  matches<g::reports, action>(text, builder);
  for (Token& token : tokens.list)
    token.facts = std::span(tokens.facts).subspan(token.first_fact, token.fact_count);
}

std::optional<Extra> unknown_line(std::string_view text) {
  Extra extra;
  if (!matches<g::device_query::unknown_line, extra_action>(text, extra)) return std::nullopt;
  return extra;
}

bool speaks_of_gpu(std::string_view text) { return matches<g::mention_of_gpu>(text); }

bool ends_string_literal(std::string_view text) { return matches<g::end_of_string_literal>(text); }

}  // namespace gpureport
