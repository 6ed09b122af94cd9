// The vocabulary in which the report formats are described: tokens, the facts in them, and their values.
#pragma once

#include "grammar/matchers.hpp"
#include "record/key.hpp"
#include "text/token_type.hpp"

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
template <const TokenType& Type, literal Opening, class... Rest>
struct token : seq<spelling<Opening>, Rest...> {};

/// A token that opens with a digit, such as the row of a table.
template <const TokenType& Type, class... Rules>
struct unlabelled : seq<Rules...> {};

/// A format's tokens. Where several match, the lexer takes the one with the longest opening, then the first.
template <class... Tokens>
struct tokens : sor<Tokens...> {};

/// The words that the scan looks for, in a token whose opening is too ordinary for that.
template <literal Words, class Rule = word<Words>>
struct anchor : seq<Rule> {};

/// A large rule that several tokens use. It is compiled once, and not once in each of them.
template <class... Rules>
struct shared : seq<Rules...> {};

/// The program itself starts a new line here, so a break is no sign of a wrap.
struct printed_break : at<star<blank>, one<'\n'>> {};

/// The value that `Rules` read is the token's `Key`. Several numbers make a list.
template <FactName Key, class... Rules>
struct states : seq<Rules...> {};

template <FactName Key, class... Rules>
using fact = states<Key, gap, Rules...>;

/// A token that opens with the text of one of a table's rows, which is its `Key`.
template <const TokenType& Type, const auto& Table, FactName Key, class... Rest>
struct token_from : seq<states<Key, text_from<Table>>, Rest...> {};

/// `Rules` stand for this value.
template <literal Name, class... Rules>
struct means : seq<Rules...> {};

template <bool Truth, class... Rules>
struct truth : seq<Rules...> {};

template <class... Rules>
struct text : seq<Rules...> {};

/// Text that its program prints with no white space, so that any is the sign of a wrap.
template <class... Rules>
struct unspaced : seq<Rules...> {};

/// Words whose value is their own clean spelling.
template <literal Text>
using phrase = means<Text, word<Text>>;

/// A fact that the words before it give.
template <FactName Key, literal Name>
using implies = states<Key, means<Name, success>>;

template <FactName Key>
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

struct soft_break : sor<seq<star<blank>, one<'\n'>, opt<run_of<blank, one<'\n'>>>>, one<' '>> {};
struct any_break : sor<seams, soft_break> {};

template <class Break, unsigned LeastBreaks = 0>
struct digits
    : seq<plus<digit>, rep<LeastBreaks, Break, plus<digit>>, rep_opt<4, at<space>, Break, plus<digit>>> {};

/// Such as 85,017,493,504. A space as the separator is one of the breaks above.
template <char... Separators>
struct grouped : seq<range<'1', '9'>, rep_opt<2, digit>, at<one<Separators...>, digit>,
                     sor<rep_min_max<1, 5, one<Separators>, rep<3, digit>, not_at<digit>>...>> {};
using thousands = grouped<',', '.', '\''>;

using unbroken_digits = digits<failure>;

/// For a number that a unit or a bracket must follow, which is the evidence for joining its pieces.
struct number : seq<gap, sor<thousands, digits<any_break>>> {};

struct cut_off : sor<seq<opt<seams>, eof>, seq<star<blank>, two<'.'>>> {};
struct number_end : not_at<sor<cut_off, lower, digit, seq<one<'.', ','>, digit>>> {};

/// Marks a number that nothing must follow, so that only its value can vouch for it.
struct open_ended : success {};

using bare_pieces =
    shared<gap, digits<any_break, 1>, number_end, not_at<star<blank>, lower, lower>, open_ended>;
using bare_number =
    shared<gap,
           sor<seq<at<one<'0'>, eof>, unbroken_digits>, seq<sor<thousands, unbroken_digits>, number_end>>,
           open_ended>;

template <FactName Key, class... Before>
struct bare : sor<fact<Key, Before..., bare_pieces>, fact<Key, Before..., bare_number>> {};

/// A comma with a space after it is a list's.
struct point : sor<seq<opt<any_break>, one<'.'>, opt<any_break>>, one<','>> {};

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

/// Such as 580.178.04.
struct release_part : plus<digit, opt<seams, at<sor<digit, one<'.'>>>>> {};
using driver_release = fact<"driver_release",
                            text<at<rep<3, digit, opt<seams>>>, release_part, one<'.'>, opt<seams>,
                                 release_part, opt<one<'.'>, opt<seams>, release_part>>,
                            not_at<opt<one<'.'>>, sor<cut_off, one<'>'>>>, not_at<two<'.'>>>;

struct hexadecimal : plus<xdigit> {};

/// A clock in a unit of so many kilohertz. Its value is whole megahertz.
template <int Kilohertz, class... Rules>
struct clock : seq<Rules...> {};

// Flags

struct word_end : not_at<lower> {};
using yes = truth<true, spelling<"Yes">, word_end>;
/// Not the start of "No such file" or "No idea", unless that word is the next line's, run into this one.
template <class NextLine = failure>
using no = truth<false, spelling<"No">, word_end, not_at<one<' '>, not_at<NextLine>, lower, lower>>;

/// At most `Most` characters, up to `Stop`.
template <unsigned Most, class Stop, class Character = any>
struct up_to : seq<rep_opt<Most, not_at<Stop>, Character>, at<Stop>> {};

}  // namespace gpureport::grammar
