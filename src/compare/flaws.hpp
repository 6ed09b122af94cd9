// What is wrong with a machine whatever the others are like, as differences from a sound one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpureport/compare.hpp"

namespace gpureport {

Difference flaw(std::string field, std::string title, std::string meaning);

/// Error lines, figures that are missing or cannot be, and ill health. Not whether its runs failed.
std::vector<Difference> flaws_in_reports(const Machine& machine);
std::vector<Difference> ill_health_of(const Machine& machine);

/// Those, or that its run failed, was cut off or never came.
std::vector<Difference> flaws_of_node(const Machine& machine);

Difference nothing_in_common();

using FindFlaws = std::vector<Difference> (*)(const Machine&);

/// The flaws that the other side does not have, each with its "Yes" on its own side.
std::vector<Difference> flaws_of_one_side(const Machine& left, const Machine& right, FindFlaws flaws_of,
                                          const CompareOptions& options);

enum class Nodes : bool { maybe_two, one };

/// For each GPU that had errors before, and has more now. Between two nodes, only its UUID tells that it is
/// one GPU.
std::vector<Difference> new_ecc_errors(const Machine& earlier, const Machine& later, Nodes nodes,
                                       const CompareOptions& options);

/// Whether it is a flaw that only the left side has.
bool is_repaired(const Difference& difference);

/// `compare` without the flaws. To word differences takes most of the time, so a caller that asks only
/// whether there is any passes `only_first`.
Comparison compare_facts(const Machine& left, const Machine& right, const CompareOptions& options,
                         std::size_t most_listed = SIZE_MAX);
inline constexpr std::size_t only_first = 1;

}  // namespace gpureport
