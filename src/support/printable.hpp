#pragma once

#include <string>
#include <string_view>

namespace gpureport {

/// Valid UTF-8 on one line that no terminal acts on: control characters, marks that reorder text and
/// invalid bytes become U+FFFD.
std::string printable(std::string_view text);

}  // namespace gpureport
