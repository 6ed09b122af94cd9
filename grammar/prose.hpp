// The text around reports: sentences, source code, and what shells add to a paste.
#pragma once

#include "grammar/tokens.hpp"

namespace gpureport::grammar {

// clang-format off
using shell_noise = tokens<
    token<noise, "CategoryInfo", star<not_one<'\n'>>>,
    // PowerShell's complaint repeats the line that was pasted into it, or a part of that line.
    token<noise, "At line:", plus<digit>, word<"char:">, up_to<200, seq<one<'+'>, blank, not_one<'\n'>>>, star<not_one<'\n'>>>>;
// clang-format on

struct white_space : opt<run_of<space>> {};

/// Such as 09:41:07.125 or 2027-05-06T. Logs start their lines with these, and no token starts inside one.
struct two_digits : seq<digit, digit> {};
struct time_or_date : seq<two_digits,
                          sor<seq<rep<2, one<':'>, two_digits>, opt<one<'.'>, run_of<digit>>>,
                              seq<two_digits, rep<2, one<'-'>, two_digits>, opt<one<'T'>, at<digit>>>>,
                          opt<one<'Z'>>, not_at<lower>> {};

/// A table's border, up to its last few marks.
struct ruling : plus<sor<exactly<"----">, exactly<"====">>, at<rep<4, one<'-', '='>>>> {};

/// Stops where a label could start: at the next word, even one glued to this one.
struct other_text
    : sor<seq<run_of<upper>, opt<run_of<lower>>>, run_of<lower>, time_or_date, run_of<digit>, ruling, any> {};

/// Part of a time, a path, a word or a sentence. It opens no token, and logs are full of them.
struct number_in_text
    : seq<plus<digit>, sor<alpha, one<':', ']', ')', '/', '_', '='>, seq<one<'-'>, digit>,
                           seq<one<' '>, lower>, seq<one<'.', ','>, not_at<rep<3, digit>>>>> {};

/// "GPU" alone starts too many labels to count.
struct numbered_gpu : seq<one_word_of<"GPU">, star<one<' ', '#'>>, digit> {};
struct gpu_word : one_word_of<"card", "machine", "other", "another", "second", "GeForce", "GTX", "RTX",
                              "Tesla", "Quadro"> {};
struct mention_of_gpu : until<sor<numbered_gpu, gpu_word>, sor<plus<alpha>, any>> {};

/// What people put in place of lines that they left out. A program's progress has more dots, or words before
/// them.
struct ellipsis : sor<seq<one<'.'>, rep_min_max<2, 5, opt<one<' '>>, one<'.'>>>, utf8::one<U'⋮', U'⋯'>> {};
struct omission_word
    : one_word_of<"snip", "snipped", "omitted", "truncated", "trimmed", "elided", "skipped", "cut"> {};
struct text_with_ellipsis
    : until<sor<ellipsis, omission_word>, sor<seq<plus<alpha>, star<one<'.'>>>, plus<one<'.'>>, any>> {};

/// What a hard wrap moved to the next line: reports start no line so, and it has no label.
struct rest_of_line : seq<sor<lower, digit, one<'.', ')', ']'>>, not_at<until<exactly<": ">>>> {};

/// A bar, a tab that is not a line number's, or more blanks than indent a line or part its words.
struct gutter : sor<one<'|', '\t'>, utf8::one<U'│', U'┃', U'║'>, rep<16, one<' '>>,
                    seq<not_one<' '>, rep<3, one<' '>>>> {};
struct line_with_gutter : seq<opt<star<one<' '>>, plus<digit>, one<'\t'>>, until<gutter>> {};

/// What parts a table's cell from the next that is not empty.
struct gap_before_cell
    : seq<not_at<one<' '>, not_one<' ', '\t', '|'>>, plus<one<' ', '\t', '|'>>, not_at<eof>> {};

/// What follows a label inside a string in source code.
struct end_of_string_literal
    : seq<star<blank>, star<string<'\\', 'n'>>, one<'"', '\''>, star<blank>, one<')', ';', ',', '<'>> {};

}  // namespace gpureport::grammar
