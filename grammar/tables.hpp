// Tables and matrices. Between a label and its value, `|` and the end of a line are only filler. Here they
// end a cell and a row, so that an empty cell or a short row cannot take its neighbour's value.
#pragma once

#include "grammar/tokens.hpp"

namespace gpureport::grammar {

struct cell_padding : one<' ', '\t', seam> {};
struct row_end : seq<star<cell_padding>, sor<at<one<'\n'>>, eof>> {};

struct cell_border : seq<star<cell_padding>, one<'|'>> {};

/// The cells of a matrix's row, after its heading. A row that is wrapped anywhere needs a looser `Separator`.
template <class Cell, class Separator = plus<cell_padding>>
struct matrix_cells : plus<Separator, Cell> {};

/// Spares the many other numbers in a log the cost of being read as a row.
template <class Separator>
struct at_two_columns : at<sor<thousands, plus<digit>>, plus<Separator>, sor<digit, one<'N'>>> {};

}  // namespace gpureport::grammar
