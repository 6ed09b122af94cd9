// From one block of deviceQuery's lines to a device.
#pragma once

#include "parse/draft.hpp"

namespace gpureport {

/// Stores the fields in the draft's last device, and the versions among them in its report. Values that
/// the block itself contradicts are dropped.
void read_fields(Draft& draft, Run fields);

/// Keeps the `label: value` lines between two tokens of a block as extras, and notes other text.
void read_between(Draft& draft, const Page& page, const Token& before, const Token& after);

/// Keeps as extras the lines that go on, indented like the block, where no token follows them.
void read_after(Draft& draft, const Page& page, const Token& last);

}  // namespace gpureport
