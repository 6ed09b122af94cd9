// The ways in which terminals, mail, web pages and log collectors disguise text.
#pragma once

#include "grammar/matchers.hpp"

namespace gpureport::grammar::escapes {

template <class... Rules>
struct kept : seq<Rules...> {};

template <literal Replacement, class... Rules>
struct becomes : seq<Rules...> {};

/// The digits of a character's number.
template <int Base, class Digits>
struct code_point : seq<Digits> {};

struct byte_value : rep<2, xdigit> {};

/// Text that goes, though its line breaks must still be counted.
template <class... Rules>
struct swallowed : seq<Rules...> {};

// In the result `\r` starts a line that the input did not have, and `\f` stands for a break that went.

// Terminals

struct csi_parameters : star<range<'0', '?'>> {};
struct escape_sequence
    : seq<one<'\x1b'>,
          sor<seq<one<'['>, csi_parameters, star<range<' ', '/'>>, opt<range<'@', '~'>>>,
              seq<one<']'>, star<not_one<'\a', '\x1b'>>>, seq<star<range<' ', '/'>>, opt<range<'0', '~'>>>>> {
};
struct backspace : one<'\b'> {};
struct control : ranges<'\0', '\b', '\n', '\x1f'> {};

struct shown_text : run_of<not_range<'\0', '\x1f'>, one<'\t'>> {};

// `git diff --color-words` tells old words from new ones by colour alone. They get the marks of
// `--word-diff`.

struct colour_end : exactly<"\x1b[m"> {};

template <literal Colour, literal Opening, literal Closing>
struct coloured : seq<at<exactly<Colour>, shown_text, colour_end>, becomes<Opening, exactly<Colour>>,
                      kept<shown_text>, becomes<Closing, colour_end>> {};
struct old_words : coloured<"\x1b[31m", "[-", "-]"> {};
struct new_words : coloured<"\x1b[32m", "{+", "+}"> {};

/// A prefix may have the same colours, and so has a whole line of an ordinary diff.
struct coloured_line_start : sor<at<exactly<"\x1b[31m-">>, at<exactly<"\x1b[32m+">>,
                                 at<sor<old_words, new_words>, not_at<new_words>, not_at<eof>>> {};

struct terminal_piece : sor<kept<shown_text>, becomes<" ", exactly<"\x1b[">, csi_parameters, one<'C', 'G'>>,
                            escape_sequence, backspace, becomes<"\r", one<'\r'>>, control> {};
struct terminal : if_then_else<coloured_line_start, star<terminal_piece>,
                               star<sor<old_words, new_words, terminal_piece>>> {};

/// The words between two marks, which stay if they are `Shown`.
template <bool Shown, literal Opening, literal Closing,
          class Words = plus<not_at<sor<exactly<Closing>, exactly<Opening>>>, not_one<'\n'>>>
struct changed_words : seq<at<exactly<Opening>, Words, exactly<Closing>>, exactly<Opening>,
                           std::conditional_t<Shown, kept<Words>, Words>, exactly<Closing>> {};

/// It stands for the lines that did not change, and may quote one from far above.
struct hunk_heading : seq<exactly<"@@ -">, star<not_one<'\n'>>> {};

template <bool Old, bool New>
struct word_diff : star<sor<changed_words<Old, "[-", "-]">, changed_words<New, "{+", "+}">,
                            becomes<"...", hunk_heading>, kept<any>>> {};

// JSON strings, and the string literals of most languages

struct backslashes
    : star<sor<kept<plus<not_one<'\\'>>>, becomes<"\n", exactly<"\\n">>, becomes<"\t", exactly<"\\t">>,
               becomes<"\r", exactly<"\\r">>, becomes<"\b", exactly<"\\b">>,
               seq<exactly<"\\u">, code_point<16, rep<4, xdigit>>>, seq<exactly<"\\x">, byte_value>,
               seq<one<'\\'>, kept<one<'"', '\'', '\\', '/'>>>, kept<any>>> {};

struct string_content : star<sor<run_of<not_one<'"', '\\'>>, seq<one<'\\'>, any>>> {};
struct other_string : seq<one<'"'>, string_content, one<'"'>> {};
struct output_content : string_content {};
struct output_string : seq<one<'"'>, output_content, one<'"'>> {};

struct output_key
    : one_word_of<"log", "message", "msg", "text", "line", "stdout", "stderr", "output", "content"> {};
struct has_line_break : at<one<'"'>, until<exactly<"\\n">, sor<seq<one<'\\'>, any>, not_one<'"'>>>> {};
struct whole_string : at<other_string> {};

struct output_member : seq<sor<seq<one<'"'>, output_key, one<'"'>, pad<one<':'>, blank>>,
                               seq<other_string, pad<one<':'>, blank>, has_line_break>>,
                           whole_string, output_string> {};
struct output_element : seq<sor<bof, one<'[', ','>>, star<blank>,
                            at<other_string, star<blank>, sor<one<',', ']'>, eof>>, output_string> {};

/// A line of JSON in which some strings hold a program's output.
struct json_line
    : star<sor<output_element, output_member, other_string, seq<one<'\\'>, any>, plus<alnum>, any>> {};

// Mail

struct quoted_printable
    : star<sor<kept<plus<not_one<'='>>>, swallowed<exactly<"=\n">>,
               seq<one<'='>, at<rep<2, ranges<'0', '9', 'A', 'F'>>>, byte_value>, kept<any>>> {};
struct has_plain_equals : until<seq<alpha, one<'='>, digit, not_at<xdigit>>> {};

// Web pages, and what is left of escapes that were themselves escaped

/// The rest of a name of XML that a wrap has split, as in `</u` and `sed>`. It may have got a prefix since.
struct rest_of_element : seq<one<'\n'>, star<one<'>', ' '>>, plus<sor<alnum, one<'_', '\n'>>>, one<'>'>> {};

/// Only HTML's own names, since reports have angle brackets too.
template <literal... Names>
struct tag : seq<one<'<'>, opt<one<'/'>>, one_word_of<Names...>, not_at<rest_of_element>,
                 rep_opt<2000, not_one<'<', '>'>>, one<'>'>> {};

struct block_tag : tag<"br", "p", "div", "pre", "li", "tr", "ul", "ol", "table", "blockquote", "details",
                       "summary", "h1", "h2", "h3", "h4"> {};
struct cell_tag : tag<"td", "th"> {};
struct between_cells : seq<at<exactly<"</">>, cell_tag, star<space>, not_at<exactly<"</">>, cell_tag> {};
struct inline_tag : tag<"span", "a", "b", "i", "u", "em", "strong", "code", "tt", "font", "samp", "kbd",
                        "mark", "small", "wbr", "tbody"> {};

struct entity
    : seq<one<'&'>, opt<exactly<"amp;">>,
          sor<becomes<"\"", sor<exactly<"quot;">, exactly<"ldquo;">, exactly<"rdquo;">>>,
              becomes<" ", sor<exactly<"nbsp;">, exactly<"ensp;">, exactly<"emsp;">>>,
              becomes<"<", exactly<"lt;">>, becomes<">", exactly<"gt;">>, becomes<"'", exactly<"apos;">>,
              becomes<"...", exactly<"hellip;">>, becomes<"x", exactly<"times;">>,
              seq<one<'#'>, at<plus<digit>, one<';'>>, code_point<10, plus<digit>>, one<';'>>,
              seq<one<'#'>, one<'x', 'X'>, at<plus<xdigit>, one<';'>>, code_point<16, plus<xdigit>>,
                  one<';'>>>> {};

struct colour_remnant : seq<opt<sor<exactly<"^[">, exactly<"#033">, exactly<"\\e">, exactly<"\\033">>>,
                            one<'['>, sor<seq<rep_max<12, sor<digit, one<';'>>>, one<'m'>>, one<'K'>>> {};

struct markup
    : star<sor<kept<run_of<not_one<'<', '&', '#', '[', '^', '\\'>>>, swallowed<inline_tag>,
               becomes<"\r", swallowed<block_tag>>, becomes<" | ", swallowed<between_cells>>,
               becomes<" ", swallowed<cell_tag>>, entity, becomes<"&", exactly<"&amp;">>,
               becomes<"\t", exactly<"#011">>, becomes<"\r", exactly<"#012">>, colour_remnant, kept<any>>> {};

// Characters that word processors, input methods and legacy encodings put in place of ASCII

struct full_width : utf8::range<0xFF01, 0xFF5E> {};

// clang-format off
struct typography : star<sor<
    kept<run_of<range<'\0', '\x7f'>>>,
    becomes<" ", opt<utf8::one<U'Â'>>, utf8::ranges<0xA0, 0xA0, 0x2000, 0x200A, 0x202F, 0x202F, 0x3000, 0x3000>>,
    becomes<"\"", utf8::one<U'“', U'”', U'„', U'″', U'«', U'»'>>,
    becomes<"'", utf8::one<U'‘', U'’'>>,
    becomes<"-", utf8::ranges<U'‐', U'―', U'−', U'−'>>,
    becomes<"->", utf8::one<U'→'>>,
    becomes<"...", utf8::one<U'…'>>,
    becomes<"x", utf8::one<U'×'>>,
    becomes<"fi", utf8::one<U'ﬁ'>>,
    becomes<"|", utf8::one<U'│', U'┃', U'║'>>,
    becomes<"-", utf8::one<U'•', U'·', U'◦'>>,
    full_width,
    utf8::ranges<0x80, 0x9F, 0xAD, 0xAD, 0x200B, 0x200F, 0x202A, 0x202E, 0x2060, 0x2069, 0xFEFF, 0xFEFF>,
    kept<utf8::any>,
    // Windows-1252
    becomes<" ", one<'\xA0'>>,
    becomes<"\"", one<'\x93', '\x94'>>,
    becomes<"...", one<'\x85'>>,
    becomes<"\uFFFD", any>>> {};
// clang-format on

}  // namespace gpureport::grammar::escapes
