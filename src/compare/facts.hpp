// What a machine says of itself, from whichever of its reports says it.
#pragma once

#include "gpureport/compare.hpp"
#include "record/field.hpp"

namespace gpureport {

Value fact_of(const Machine& machine, const Field<Report>& field);

/// Why the run failed, in one line.
std::string failure_text(const Report& run);

/// The same for a code from before and after CUDA 10.1 renumbered them.
std::string failure_cause(const Report& run);

/// The difference between a run that was expected to pass and one that failed so.
Difference failed_instead(const std::string& failure);

}  // namespace gpureport
