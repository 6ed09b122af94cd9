// The values of `label: value` lines, which have no quote or unit to show where they end.
#pragma once

#include "grammar/tokens.hpp"

namespace gpureport::grammar::entries {

/// Unlike `line_end`, not at the end of the text, where the rest may have been cut off.
struct whole_line_end : at<star<not_at<one<'\n'>>, filler>, one<'\n'>> {};

/// The line ends, or its element does, or the next line was run into it.
using value_end = shared<
    at<sor<whole_line_end, seq<gap, one<'<'>>, seq<plus<filler>, sor<alpha, one<'[', '(', '='>, eof>>>>>;

/// The look ahead comes first, since a fact that was read stays when a later rule fails.
using whole_release = shared<at<driver_release, value_end>, driver_release>;

/// zsh repeats the first word of a line that was pasted into it, which could join the next line's label.
template <const TokenType& Type>
using shell_echo = token<Type, "command not found:", blank, plus<not_one<' ', '\n'>>>;

/// A character of a value whose form is so strict that a break in it does no harm.
template <class Character>
struct piece : seq<opt<any_break>, Character> {};

/// What the programs print in place of a value.
struct no_value : sor<spelling<"N/A">, spelling<"Unknown Error">, spelling<"GPU is lost">,
                      spelling<"GPU requires reset">, spelling<"Insufficient Permissions">> {};

/// Twice the longest that NVIDIA has given a GPU.
inline constexpr unsigned longest_gpu_name = 120;

struct gpu_name_character : sor<alnum, one<' ', '-', '_', '.', '/', '(', ')', '+', ',', seam>> {};

/// A GPU's name as far as its line goes, or up to the words that its program prints next.
template <class Next>
using gpu_name = fact<"name", not_at<no_value>, at<alnum>,
                      text<up_to<longest_gpu_name, sor<whole_line_end, seq<gap, Next>>, gpu_name_character>>>;

/// These show that the value before them has ended.
struct closing_tag : word<"</"> {};
struct next_label : seq<gap, upper, plus<sor<alpha, one<' ', '_', seam>>>, one<':'>> {};

/// What a word wrap moved to the next line. Hardly a word of a name starts with a small letter.
struct rest_of_name
    : seq<rep_min_max<1, 6, gap, sor<upper, digit, one_word_of<"with">>, star<sor<alnum, one<'-'>>>>, gap,
          eof> {};

}  // namespace gpureport::grammar::entries
