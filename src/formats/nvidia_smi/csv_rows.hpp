// Finds the cells of `--format=csv`, wherever its lines were broken or joined.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "text/page.hpp"
#include "text/prefix_shape.hpp"
#include "text/token.hpp"

namespace gpureport::nvidia_smi {

struct CsvRow {
  std::vector<std::string> cells;  ///< With their breaks. The last is missing if its end is in doubt.
  std::string doubtful_cell;
  std::size_t first_line = 0;
  std::size_t last_line = 0;
};

/// The commas say where a row's cells end, and the forms of the last and the first column where the row does.
class CsvRows {
 public:
  CsvRows(const Page& page, const Token& header);

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  std::optional<CsvRow> next();

  /// Passes the line at which `next` stopped. False at the end, and where another table starts.
  bool skip_line();

  /// The name in a cell; nothing if it is broken, and the rows so far do not show whether at a space.
  [[nodiscard]] std::optional<std::string> name_in(std::string_view cell) const;

 private:
  struct OwnLine {
    std::size_t index;
    std::size_t size;
  };

  [[nodiscard]] std::optional<std::string_view> own_text(std::size_t index) const;
  [[nodiscard]] std::optional<std::pair<std::size_t, std::string_view>> peek_line() const;
  [[nodiscard]] bool may_go_on_without_prefix(std::size_t index) const;
  [[nodiscard]] bool may_be_wrapped(std::size_t line) const;
  [[nodiscard]] bool is_line_number(std::size_t index, std::string_view text) const;
  bool pull_line();
  std::size_t take(std::size_t size);
  void read_header();
  [[nodiscard]] bool fits(std::size_t column, std::string_view cell) const;
  [[nodiscard]] bool starts_row(std::string_view line) const;
  [[nodiscard]] std::optional<std::size_t> end_before_next_row(std::string_view tail, bool is_broken) const;
  [[nodiscard]] std::pair<std::size_t, bool> end_of_last_row(std::string_view tail, std::size_t line) const;
  [[nodiscard]] bool may_be_cut(std::string_view cell, std::size_t line) const;
  [[nodiscard]] bool ends_at_cut(std::string_view cell, std::size_t line) const;

  const Page& page_;
  std::size_t header_line_;
  std::string_view lead_;
  PrefixShape shape_;  ///< That of the lead.
  std::vector<std::string> columns_;
  std::string text_;           ///< The lines that were pulled and not yet taken, with `\n` between them.
  std::deque<OwnLine> lines_;  ///< Those lines.
  std::size_t last_pulled_;
  /// What the lines that end inside the header or a row have shown.
  struct Wraps {
    std::size_t narrowest = SIZE_MAX;
    std::size_t widest = 0;
    bool keep_spaces = false;  ///< As only a hard wrap does, which also splits words.
    [[nodiscard]] bool any() const { return widest != 0; }
  } wraps_;
  bool is_run_together_ = false;
  std::string last_cell_;
};

/// Null if the column is not one that is kept. The token lasts until the next call.
Token* read_cell(std::string_view column, std::string_view cell);

}  // namespace gpureport::nvidia_smi
