#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpureport {

/// The hosts in a list such as "gpu[01-03,07],login". Past `limits::hosts_per_list`, the list is one name.
std::vector<std::string> expand_hosts(std::string_view list);

/// Whether each bracket in such a list holds only numbers and rising ranges.
bool has_sound_ranges(std::string_view list);

}  // namespace gpureport
