// Text with reports in it: tokens, and anything else between them.
#pragma once

#include "grammar/bandwidth_test.hpp"
#include "grammar/device_query.hpp"
#include "grammar/environment.hpp"
#include "grammar/nvbandwidth.hpp"

namespace gpureport::grammar {

struct labelled : merged<nvbandwidth::lines, device_query::device_lines, device_query::frame,
                         bandwidth_test::lines, environment::lines, sample_lines> {};

/// The look ahead spares the many other numbers in a log the cost of being read.
struct table_row : seq<at<plus<digit>, sor<filler, one<'>', '^'>>, star<bandwidth_test::column_space>,
                          sor<digit, one<'N'>>>,
                       sor<bandwidth_test::row, nvbandwidth::figures>> {};

/// Stops where a label could start: at the next word, even one glued to this one.
struct other_text : sor<seq<plus<upper>, star<lower>>, plus<lower>, plus<digit>, any> {};

struct reports : seq<gap, star<sor<labelled, table_row, other_text>, gap>> {};

/// "GPU" alone starts too many labels to count.
struct numbered_gpu : seq<one_word_of<"GPU">, star<one<' ', '#'>>, digit> {};
struct gpu_word : one_word_of<"card", "machine", "other", "another", "second", "GeForce", "GTX", "RTX",
                              "Tesla", "Quadro"> {};
struct mention_of_gpu : until<sor<numbered_gpu, gpu_word>, sor<plus<alpha>, any>> {};

/// What follows a label inside a string in source code.
struct end_of_string_literal
    : seq<star<blank>, star<string<'\\', 'n'>>, one<'"', '\''>, star<blank>, one<')', ';', ',', '<'>> {};

}  // namespace gpureport::grammar
