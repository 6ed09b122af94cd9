// Machines: the reports that belong together.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "gpureport/report.hpp"

namespace gpureport {

struct Machine {
  using Part = std::shared_ptr<const Report>;

  std::string host;
  Part query;        ///< Null if there is only bandwidth, or only an environment.
  Part environment;  ///< Null if nothing stood beside the reports.
  std::vector<Part> bandwidth;
  std::vector<Source> sources;  ///< One for each of its runs, in the order of the input.
  bool cut_off = false;

  /// The host, or else the file or the node's folder.
  [[nodiscard]] std::string name() const;

  /// The query's devices, or else those that the bandwidth runs name.
  [[nodiscard]] std::vector<Device> devices() const;

  /// The first of its reports that tells of a failure; null if none does.
  [[nodiscard]] const Report* failed_run() const;
};

enum class Counting : std::uint8_t {
  distinct,   ///< Copies of a report are one machine, as in a forum thread.
  every_run,  ///< Each run with its own banner is a machine, as in `cat node*.txt`.
};

/// Within a file, reports pair by host, else by device name, else by order; across files only by host or
/// by a folder for each node.
std::vector<Machine> machines(std::vector<Report> reports, Counting counting = Counting::distinct);

}  // namespace gpureport
