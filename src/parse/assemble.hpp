// From runs of tokens to reports. Each function adds nothing if its run is too slight to be a report.
#pragma once

#include <vector>

#include "gpureport/report.hpp"
#include "parse/draft.hpp"

namespace gpureport {

/// Adds several reports where the run turns out to hold the blocks of several.
void assemble_device_query(const Page& page, Run run, std::vector<Report>& reports);
void assemble_bandwidth_test(const Page& page, Run run, std::vector<Report>& reports);
void assemble_nvbandwidth(const Page& page, Run run, std::vector<Report>& reports);
void assemble_environment(const Page& page, Run run, std::vector<Report>& reports);

}  // namespace gpureport
