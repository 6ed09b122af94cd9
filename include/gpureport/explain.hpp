// What is wrong or odd in a machine's reports, and what to do about it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpureport/machine.hpp"

namespace gpureport {

enum class Severity : std::uint8_t { problem, warning, info };

struct Finding {
  std::string code;
  Severity severity = Severity::info;
  std::string message;
  std::string advice;
  std::vector<std::string> evidence;  ///< The facts that it rests on.
  std::vector<Source> sources;        ///< The reports that hold them.
  std::vector<std::string> hosts;
};

/// Worst first. What is true of several GPUs or machines alike is one finding.
std::vector<Finding> explain(std::span<const Machine> machines);

}  // namespace gpureport
