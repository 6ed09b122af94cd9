#pragma once

#include <memory>
#include <string>

#include "parse/byte_source.hpp"

namespace gpureport {

/// The text of a file, or of standard input for "-", unpacked and in UTF-8. Throws Error.
std::unique_ptr<ByteSource> open_text(const std::string& path);

}  // namespace gpureport
