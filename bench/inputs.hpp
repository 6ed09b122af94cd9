#pragma once

#include <filesystem>

namespace gpureport::bench {

/// Writes the inputs that the folder lacks. They are the same on every machine.
void write_inputs(const std::filesystem::path& folder);

}  // namespace gpureport::bench
