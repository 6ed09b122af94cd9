// Whether a value that runs to the end of its line is whole. The lines may have been cut at a column, or
// wrapped without a sign in any label, and then only their widths show it.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>

#include "text/page.hpp"
#include "text/token.hpp"

namespace gpureport {

class RightMargin {
 public:
  /// Measures the lines from the first of these tokens to the last.
  RightMargin(const Page& page, std::span<const Token> tokens);

  /// Whether the token ends at a column where other lines end too and that none passes, and may have gone on.
  [[nodiscard]] bool cuts(const Token& token) const { return reaches_cut(token, 0); }

  /// The name that one of the tokens gives, with what a word wrap took from it. Empty if it is in doubt.
  [[nodiscard]] std::string whole_name(const Token& token,
                                       std::initializer_list<const TokenType*> printed_next) const;

 private:
  struct Edge {
    bool counts_prefix = false;  ///< A prefix may have been added before the damage, or after it.
    std::size_t column = 0;
    bool is_shared = false;  ///< Lines that differ in more than their numbers end here.
  };

  [[nodiscard]] std::size_t width(std::size_t line, const Edge& edge) const;
  [[nodiscard]] bool ends_line(const Token& token) const;
  [[nodiscard]] bool reaches_cut(const Token& token, std::size_t spare_columns) const;
  [[nodiscard]] bool is_open_ended(const Token& token) const;
  [[nodiscard]] bool is_before_label(const Token& token) const;
  [[nodiscard]] bool is_wrapped() const;
  [[nodiscard]] bool may_split_word(const Token& token) const;
  [[nodiscard]] bool has_room(const Token& token, std::size_t columns) const;

  const Page& page_;
  std::span<const Token> tokens_;
  std::array<Edge, 2> edges_{{{.counts_prefix = false}, {.counts_prefix = true}}};
};

}  // namespace gpureport
