// The rules behind the findings. docs/findings.md lists their codes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpureport/explain.hpp"

namespace gpureport {

/// A finding about one machine, with the reports that it rests on.
struct Observation {
  std::string_view code;
  Severity severity;
  std::string message;
  std::string advice;
  std::vector<std::string> evidence;
  std::vector<const Report*> reports;
};

using Observations = std::vector<Observation>;

void explain_failures(const Machine& machine, Observations& found);
void explain_versions(const Machine& machine, Observations& found);
void explain_wrong_numbers(const Report& query, Observations& found);
void explain_settings(const Machine& machine, Observations& found);
void explain_bandwidth(const Machine& machine, Observations& found);

/// "Kernel time limit: Yes", with the GPU's index if the report has several.
std::string evidence(const Report& query, const Device& device, std::string_view key);
std::string evidence(const Report& report, std::string_view key);

/// The GPU's name, or "The GPU".
std::string subject(const Device& device);

/// With a capital and a full stop.
std::string sentence(std::string_view text);

}  // namespace gpureport
