// Finds the few places in a log that are worth parsing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gpureport {

/// Appends, in rising order, an offset inside each anchor: a short piece of a label, in any letter case.
/// Text that is far from every anchor is no report.
void find_anchors(std::string_view text, std::vector<std::uint32_t>& offsets);

bool has_anchor(std::string_view text);

std::size_t count_lines(std::string_view text);

}  // namespace gpureport
