#pragma once

#include "gpureport/report.hpp"
#include "render/document.hpp"

namespace gpureport {

/// A compact card for one report; with `all`, every field and note. Cards are meant for pasting, so they
/// leave out a live report's host and the GPUs' UUIDs.
Document card_of(const Report& report, bool all);

}  // namespace gpureport
