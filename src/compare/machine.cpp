#include "gpureport/machine.hpp"

#include <algorithm>

namespace gpureport {

std::string Machine::name() const {
  if (!host.empty() || sources.empty()) return host;
  const std::string_view file = sources.front().file.str();
  const bool has_folder =
      sources.front().file != sources.back().file && file.rfind('/') != std::string_view::npos;
  return file == "-" ? "stdin" : std::string(has_folder ? file.substr(0, file.rfind('/')) : file);
}

std::vector<Device> Machine::devices() const {
  if (query && !query->devices.empty()) return query->devices;
  std::vector<Device> named;
  for (const Part& run : bandwidth) {
    for (const Device& device : run->devices) {
      if (std::ranges::count(named, device.index, &Device::index) == 0) named.push_back(device);
    }
  }
  return named;
}

const Report* Machine::failed_run() const {
  const auto failed = [](const Part& part) { return part && (part->result == Result::fail || part->error); };
  if (failed(query)) return query.get();
  if (const auto run = std::ranges::find_if(bandwidth, failed); run != bandwidth.end()) return run->get();
  return failed(environment) ? environment.get() : nullptr;
}

}  // namespace gpureport
