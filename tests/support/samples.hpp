// Made-up machines, printed as NVIDIA's samples of each era would print them.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "gpureport/report.hpp"

namespace gpureport::testing {

/// The same sequence on every platform, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t between(std::uint32_t least, std::uint32_t most) {
    return least + static_cast<std::uint32_t>(engine_() % (most - least + 1));
  }
  bool coin() { return between(0, 1) == 1; }

  template <class Items>
  auto pick(const Items& items) {
    return *(std::begin(items) + between(0, static_cast<std::uint32_t>(std::size(items)) - 1));
  }

 private:
  std::mt19937 engine_;
};

enum class Dialect : std::uint8_t { cuda2, cuda3, cuda4, cuda5, cuda8_windows, cuda13, driver_api };
inline constexpr std::array dialects{Dialect::cuda2,     Dialect::cuda3,         Dialect::cuda4,
                                     Dialect::cuda5,     Dialect::cuda8_windows, Dialect::cuda13,
                                     Dialect::driver_api};

/// A text, and the facts that were printed into it.
struct Sample {
  std::string text;
  std::vector<Report> reports;

  Sample& operator+=(const Sample& more);
};

Sample device_query_sample(Random& random, Dialect dialect, std::uint32_t gpus);
Sample bandwidth_sample(Random& random, Dialect dialect, const std::string& name, std::uint32_t rows,
                        bool csv = false);

/// A deviceQuery of one to three GPUs, and a bandwidthTest of the first.
Sample machine_sample(Random& random, Dialect dialect);

}  // namespace gpureport::testing
