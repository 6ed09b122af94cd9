// Divides a page's tokens into the runs of the programs that printed them.
#pragma once

#include <functional>
#include <span>

#include "gpureport/report.hpp"
#include "parse/draft.hpp"

namespace gpureport {

/// Calls `take` with each run. A run may still be too slight to be a report.
void for_each_run(const Page& page, std::span<const Token> tokens,
                  const std::function<void(Kind, Run)>& take);

}  // namespace gpureport
