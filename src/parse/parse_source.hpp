// The stages of parsing, put together: chunk, scan, route, parse, fold.
#pragma once

#include <string>

#include "gpureport/parse.hpp"
#include "parse/byte_source.hpp"

namespace gpureport {

/// Delivers the source's reports and progress to the receiver, but leaves `file_done` to the caller.
FileOutcome parse_source(ByteSource& source, const std::string& name, const Receiver& receiver,
                         const ParseOptions& options);

/// A receiver that appends all reports to `reports`.
Receiver collect_into(std::vector<Report>& reports);

}  // namespace gpureport
