// The handwritten rules, where PEGTL's combinators fall short: gaps, labels, and choices among labels.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/analyze_traits.hpp>
#include <utility>

#include "support/ascii.hpp"

namespace gpureport::grammar {

using namespace tao::pegtl;

/// A string literal as a template argument.
template <std::size_t Size>
struct literal {
  std::array<char, Size> characters{};

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): that is what a string literal is.
  constexpr literal(const char (&text)[Size]) { std::copy_n(text, Size, characters.begin()); }

  [[nodiscard]] constexpr std::string_view view() const { return {characters.data(), Size - 1}; }
};

/// Stands for a line break, or a space, where the text is known to have been wrapped.
inline constexpr char seam = '\v';

inline constexpr auto fillers = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n\v*|`\\")) table.at(static_cast<std::size_t>(c)) = true;
  return table;
}();

/// White space, and the marks that Markdown puts around words.
constexpr bool is_filler(char c) { return fillers[static_cast<unsigned char>(c)]; }

/// Any run of fillers, or none.
struct gap {
  using rule_t = success::rule_t;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    const char* at = in.current();
    while (in.end() - at >= 8 && std::memcmp(at, "        ", 8) == 0) at += 8;
    while (at != in.end() && is_filler(*at)) ++at;
    in.bump(static_cast<std::size_t>(at - in.current()));
    return true;
  }
};

/// Where `label` ends if it starts at `at`, whatever its spacing and letter case; otherwise null.
[[gnu::noinline]] inline const char* match_loosely(std::string_view label, const char* at, const char* end) {
  const char* const begin = at;
  for (const char wanted : label) {
    if (wanted == ' ') continue;
    while (at != begin && at != end && is_filler(*at)) ++at;
    if (at == end || to_lower(*at) != to_lower(wanted)) return nullptr;
    ++at;
  }
  return at;
}

template <literal Label>
[[gnu::always_inline]] inline bool is_next(const char* at, const char* end) {
  constexpr std::string_view label = Label.view();
  constexpr std::size_t head =
      std::bit_floor(std::min<std::size_t>(label.size(), 8));  // One comparison, and no call.
  return static_cast<std::size_t>(end - at) >= label.size() && std::memcmp(at, label.data(), head) == 0 &&
         std::memcmp(at + head, label.data() + head, label.size() - head) == 0;
}

/// `Label` whatever its spacing or letter case, and across line breaks. So mid-word wraps, squeezed spaces
/// and a report collapsed onto one line are one case.
template <literal Label>
struct spelling {
  using rule_t = any::rule_t;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    if (in.empty() || to_lower(in.peek_char()) != to_lower(Label.view().front())) return false;
    const char* const end = is_next<Label>(in.current(), in.end())
                                ? in.current() + Label.view().size()
                                : match_loosely(Label.view(), in.current(), in.end());
    if (end != nullptr) in.bump(static_cast<std::size_t>(end - in.current()));
    return end != nullptr;
  }
};

template <literal Text, class = std::make_index_sequence<Text.view().size()>>
struct exactly;

template <literal Text, std::size_t... Index>
struct exactly<Text, std::index_sequence<Index...>> : string<Text.characters[Index]...> {};

/// A whole word, in any letter case.
template <literal... Words>
struct one_word_of {
  using rule_t = any::rule_t;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    constexpr std::size_t longest = std::max({Words.view().size()...});
    const char* const limit = in.current() + std::min(in.size(longest + 1), longest + 1);
    const std::string_view word(in.current(),
                                std::find_if_not(in.current(), limit, [](char c) { return is_alnum(c); }));
    const bool found =
        ((word.size() == Words.view().size() && equal_ignoring_case(word, Words.view())) || ...);
    if (found) in.bump(word.size());
    return found;
  }
};

/// A `sor` of rules that each name their `opening`. It tries only those with the right first letter, and
/// among them first those whose opening stands there exactly.
template <class... Rules>
struct choice {
  using rule_t = typename sor<Rules...>::rule_t;
  using subs_t = type_list<Rules...>;

  template <apply_mode A, rewind_mode, template <class...> class Action, template <class...> class Control,
            class Input, class... States>
  static bool match(Input& in, States&... states) {
    using Attempt = bool (*)(Input&, States & ...);
    static constexpr auto attempts = [] {
      std::array<Attempt, 256> table{};
      ((table.at(initial<Rules>) = &match_among<initial<Rules>, A, Action, Control, Input, States...>), ...);
      for (std::size_t letter = 'A'; letter <= 'Z'; ++letter) table.at(letter) = table.at(letter - 'A' + 'a');
      return table;
    }();
    const Attempt attempt = in.size(2) >= 2 ? attempts[in.peek_uint8()] : nullptr;
    return attempt != nullptr && attempt(in, states...);
  }

 private:
  template <class Rule>
  static constexpr auto initial = static_cast<std::size_t>(to_lower(Rule::opening.view().front()));

  template <class Rule>
  static bool may_follow_initial(char second) {
    constexpr std::string_view rest = trim_left(Rule::opening.view().substr(1));
    return rest.empty() || to_lower(second) == to_lower(rest.front()) || is_filler(second);
  }

  template <std::size_t Initial, apply_mode A, template <class...> class Action,
            template <class...> class Control, class Input, class... States>
  [[gnu::hot]] static bool match_among(Input& in, States&... states) {
    const auto attempt = [&]<class Rule>(bool exactly) {
      if constexpr (initial<Rule> == Initial) {
        return may_follow_initial<Rule>(in.peek_char(1)) &&
               is_next<Rule::opening>(in.current(), in.end()) == exactly &&
               Control<Rule>::template match<A, rewind_mode::required, Action, Control>(in, states...);
      } else {
        return false;
      }
    };
    return (attempt.template operator()<Rules>(true) || ...) ||
           (attempt.template operator()<Rules>(false) || ...);
  }
};

/// One choice among the rules of several.
template <class... Choices>
struct merged;

template <class... Rules>
struct merged<choice<Rules...>> : choice<Rules...> {};

template <class... First, class... Second, class... More>
struct merged<choice<First...>, choice<Second...>, More...> : merged<choice<First..., Second...>, More...> {};

}  // namespace gpureport::grammar
