// A report as a set of facts, apart from where it stood and how it was repaired.
#pragma once

#include <cstdint>
#include <vector>

#include "gpureport/report.hpp"
#include "record/value.hpp"

namespace gpureport {

std::uint64_t hash_of(const Value& value);

/// A GPU whose cell in a matrix of figures is empty; null if there is none.
const Device* gpu_without_figure(const Report& run);

/// A bit for each kind of trouble that shows only in a value that is missing.
std::uint64_t troubles_of(const Report& report);

/// Replaces `hashes` with one for each fact. If one report's facts are among another's, so are its hashes.
void hash_facts(const Report& report, std::vector<std::uint64_t>& hashes);

/// Whether `whole` is of the same kind and host, and says all that `part` says.
bool says_all_of(const Report& whole, const Report& part);

/// Stands for the report that a host or a file should have had.
Report no_report(std::string host, Failure failure, const Source& place, std::string note);

}  // namespace gpureport
