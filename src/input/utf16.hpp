#pragma once

#include <memory>

#include "parse/byte_source.hpp"

namespace gpureport {

/// The source must start with a byte-order mark.
std::unique_ptr<ByteSource> from_utf16(std::unique_ptr<ByteSource> wide);

}  // namespace gpureport
