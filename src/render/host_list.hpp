#pragma once

#include <span>
#include <string>

namespace gpureport {

/// "gpu[001-016,018], login". Past `most_characters`, the rest is left as "...".
std::string fold_names(std::span<const std::string> names, std::size_t most_characters = std::string::npos);

}  // namespace gpureport
