// The answers of diff and validate.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "gpureport/render.hpp"
#include "render/document.hpp"

namespace gpureport {

/// One difference, and all the GPUs that differ in that way.
struct SharedDifference {
  Difference difference;
  std::map<std::uint64_t, std::string> addresses;  ///< By each GPU's index.
  std::set<std::string> unnumbered = {};  ///< The addresses of those without an index, as in nvidia-smi -q.

  [[nodiscard]] std::size_t gpus() const { return addresses.size() + unnumbered.size(); }

  [[nodiscard]] std::string title(bool with_gpus) const;
};

/// How much of a long answer is shown.
struct ListLimits {
  explicit ListLimits(const Style& style);

  /// Says how many of so many things were left out, if any were.
  void tell_of_rest(Document& document, std::size_t count, std::string_view things) const;

  std::size_t rows;
  std::size_t characters;  ///< Of a list of hosts.
  std::string how_to_list;
};

void add_row_group(Table& table, std::string heading, std::span<const Row> rows, const ListLimits& most);

std::vector<SharedDifference> share(std::span<const Difference> differences);

/// The two sides, the change from left to right where it has a size, and the meaning.
Row row_of(const SharedDifference& shared, bool with_gpus);

/// "2 x Tesla T4"
std::string describe(const Machine& machine);

/// Throws Error if no fact was compared, since "same" would then be a claim without evidence.
void require_facts(const Comparison& comparison);

Document diff_document(const Machine& a, const Machine& b, const Comparison& comparison, const Style& style);
Document validation_document(const Machine& record, const Validation& validation, const Style& style);

}  // namespace gpureport
