// A stretch of one writer's text that can be parsed without knowing any other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpureport/report.hpp"
#include "parse/page.hpp"

namespace gpureport {

struct Segment {
  enum class Form : std::uint8_t {
    text,
    remarks,       ///< A host's lines, with no anchor among them.
    complaint,     ///< A launcher says that the host failed.
    record,        ///< A JSON object that is known to be ours or nvbandwidth's.
    maybe_record,  ///< One that may be any program's.
  };

  Form form = Form::text;
  std::string host;
  Page page;  ///< For JSON, `lines` holds only the first line and the last.
};

struct ParsedSegment {
  std::vector<Report> reports;  ///< Those read from text do not know their file yet.
  std::string writer;           ///< As the prefix names it; a live record has a name of its own.
  std::vector<Report> silence;  ///< What a host printed in place of a report.
  bool host_failed = false;     ///< A launcher said so.
  std::string error;
};

ParsedSegment parse_segment(Segment segment);

}  // namespace gpureport
