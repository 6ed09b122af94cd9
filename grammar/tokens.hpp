// The vocabulary in which the report formats are described: tokens, the facts in them, and their values.
#pragma once

#include "grammar/matchers.hpp"
#include "grammar/role.hpp"

namespace gpureport::grammar {

// Spacing

struct filler : one<' ', '\t', '\n', seam, '*', '|', '`', '\\'> {};
struct seams : plus<one<seam>> {};
struct line_end : at<star<not_at<one<'\n'>>, filler>, sor<one<'\n'>, eof>> {};

template <literal Text>
struct word : seq<gap, spelling<Text>> {};

template <char... Characters>
struct mark : seq<gap, one<Characters...>> {};

struct colon : opt<mark<':'>> {};

// Tokens and facts. Actions find these templates by their type, so a rule that is one of them is an alias.

/// A piece of a report that is known by its opening words, wherever in a line it stands.
template <Role, literal Opening, class... Rest>
struct token : seq<spelling<Opening>, Rest...> {
  static constexpr auto opening = Opening;
};

/// A token with no opening words.
template <Role, class... Rules>
struct unlabelled : seq<Rules...> {};

/// The value that `Rules` read is the token's `Key`. Several numbers make a list.
template <literal Key, class... Rules>
struct states : seq<Rules...> {};

template <literal Key, class... Rules>
using fact = states<Key, gap, Rules...>;

/// `Rules` stand for this value.
template <literal Name, class... Rules>
struct means : seq<Rules...> {};

template <bool Truth, class... Rules>
struct truth : seq<Rules...> {};

template <class... Rules>
struct text : seq<Rules...> {};

/// Words whose value is their own clean spelling.
template <literal Text>
using phrase = means<Text, word<Text>>;

/// A fact that the words before it give.
template <literal Key, literal Name>
using implies = states<Key, means<Name, success>>;

template <literal Key>
using affirms = states<Key, truth<true, success>>;

struct zero : success {};

/// Marks a token whose value was cut, overwritten or not of its form.
struct unreadable : success {};

/// As many of the parts as are whole, in their order.
template <class First, class... Rest>
struct parts : sor<seq<First, parts<Rest...>>, unreadable> {};

template <class Last>
struct parts<Last> : sor<Last, unreadable> {};

// Numbers. A wrap may fall anywhere in one, and may have become a space.

struct soft_break : sor<seq<star<blank>, one<'\n'>, star<one<' ', '\t', '\n'>>>, one<' '>> {};
struct any_break : sor<seams, soft_break> {};

template <class Break, unsigned LeastBreaks = 0>
struct digits : seq<plus<digit>, rep<LeastBreaks, Break, plus<digit>>, rep_opt<2, Break, plus<digit>>> {};

/// For a number that a unit or a bracket must follow, which is the evidence for joining its pieces.
struct number : seq<gap, digits<any_break>> {};
using unbroken_digits = digits<failure>;

struct cut_off : sor<seq<opt<seams>, eof>, seq<star<blank>, two<'.'>>> {};
struct number_end : not_at<sor<cut_off, lower, digit, seq<one<'.', ','>, digit>>> {};

/// Marks a number that nothing must follow, so that only its value can vouch for it.
struct open_ended : success {};

template <literal Key, class... Before>
struct bare
    : sor<fact<Key, Before..., gap, digits<any_break, 1>, number_end, not_at<star<blank>, lower, lower>,
               open_ended>,
          fact<Key, Before..., gap,
               sor<seq<at<one<'0'>, eof>, unbroken_digits>, seq<unbroken_digits, number_end>>, open_ended>> {
};

struct point : seq<opt<any_break>, one<'.'>, opt<any_break>> {};

/// A number with the decimals that `Fraction` matches.
template <class Whole, class... Fraction>
struct decimal : seq<Whole, point, Fraction...> {};

using any_decimal = decimal<digits<any_break>, digit, rep_opt<5, opt<any_break>, digit>>;

struct version_digits : seq<digits<any_break>, point, digit, rep_opt<3, opt<seams>, digit>> {};
struct version : seq<version_digits, not_at<opt<one<'.'>>, digit>> {};

/// Up to CUDA 4.0, version 3.2 was printed as 3.20.
struct cuda_version : seq<version> {};

/// A version as one number, such as 13000.
struct api_level : seq<at<rep<4, digit, opt<seams>>>, digits<seams>, number_end> {};

// Flags

struct word_end : not_at<lower> {};
using yes = truth<true, spelling<"Yes">, word_end>;
/// Not the start of "No such file" or "No idea".
using no =
    truth<false, spelling<"No">, word_end, not_at<one<' '>, not_at<spelling<"deviceQuery">>, lower, lower>>;

template <literal Key>
using flag = fact<Key, sor<yes, no>>;

/// At most `Most` characters, up to `Stop`.
template <unsigned Most, class Stop, class Character = any>
struct up_to : seq<rep_opt<Most, not_at<Stop>, Character>, at<Stop>> {};

}  // namespace gpureport::grammar
