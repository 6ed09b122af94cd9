// What the bandwidth programs' figures mean.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "gpureport/report.hpp"

namespace gpureport {

/// The bytes in bandwidthTest's MB. From CUDA 6.0 it divided by 1024 where it meant 1000.
enum class Megabyte : std::uint32_t { binary = 1'048'576, scaled = 1'024'000 };

/// How far apart the two megabytes are.
inline constexpr double megabyte_doubt = 0.024;

/// Below this size a card differs from itself by 15% between runs.
inline constexpr std::uint64_t plateau_bytes = 16'000'000;

inline std::uint64_t bytes_per_second(double figure, Unit unit, Megabyte megabyte) {
  constexpr double largest = 1e18;
  const double scale = unit == Unit::gigabytes_per_second ? 1e9 : static_cast<double>(megabyte);
  return static_cast<std::uint64_t>(std::llround(std::min(figure * scale, largest)));
}

/// Half of the printed decimal, in bytes a second.
inline double rounding_error(const Transfer& transfer) {
  return transfer.unit ? static_cast<double>(bytes_per_second(0.05, *transfer.unit, Megabyte::binary)) : 0;
}

/// nvbandwidth's plain copies, by direction.
inline constexpr std::array<std::string_view, 3> nvbandwidth_tests{
    "host_to_device_memcpy_ce", "device_to_host_memcpy_ce", "device_local_copy"};

/// Nothing for another test.
inline std::optional<Direction> nvbandwidth_direction(std::string_view test) {
  const auto* const found = std::ranges::find(nvbandwidth_tests, test);
  if (found == nvbandwidth_tests.end()) return std::nullopt;
  return static_cast<Direction>(found - nvbandwidth_tests.begin());
}

inline Transfer nvbandwidth_transfer(Direction direction, std::uint32_t device, double figure) {
  return {.direction = direction,
          .memory = direction == Direction::device_to_device ? std::nullopt : std::optional(Memory::pinned),
          .unit = Unit::gigabytes_per_second,
          .device = device,
          .value = figure,
          .bytes_per_second = bytes_per_second(figure, Unit::gigabytes_per_second, Megabyte::binary)};
}

/// nvbandwidth's default buffer, which it does not print.
inline std::uint64_t nvbandwidth_buffer_bytes(const Report& report) {
  const bool small = report.nvbandwidth_version && *report.nvbandwidth_version < Version{0, 7};
  return std::uint64_t{small ? 64U : 512U} << 20U;
}

}  // namespace gpureport
