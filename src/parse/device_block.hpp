// From one block of deviceQuery's lines to a device.
#pragma once

#include "parse/draft.hpp"

namespace gpureport {

/// Stores the fields in the draft's last device, and the versions among them in its report. Values that
/// the block itself contradicts are dropped.
void read_fields(Draft& draft, Run fields);

/// How many of the fields come before the first line that is missing though every release prints it.
std::size_t fields_before_hole(Run fields);

/// Keeps the `label: value` lines between two tokens of a block as extras, and notes other text.
void read_between(Draft& draft, const Page& page, const Token& before, const Token& after);

}  // namespace gpureport
