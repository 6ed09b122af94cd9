#include "compare/typical_speeds.hpp"

#include <algorithm>

#include "record/architectures.hpp"

namespace gpureport {
namespace {

/// bandwidthTest's default size before and after CUDA 10.1.
std::uint64_t usual_size(std::uint64_t size) { return size == 33'554'432 ? 32'000'000 : size; }

}  // namespace

TypicalSpeeds::Likeness TypicalSpeeds::likeness_of(const Series& series) {
  return {model_key(series.model), series.direction, series.memory, series.scope, series.gpus,
          series.doubled};
}

void TypicalSpeeds::add(const Series& series) {
  auto& by_size = speeds_[likeness_of(series)];
  for (const Point& point : series.plateau()) by_size[usual_size(point.size)].push_back(point.speed);
}

void TypicalSpeeds::settle() {
  for (auto& [likeness, by_size] : speeds_) {
    for (auto& [size, speeds] : by_size) std::ranges::sort(speeds);
  }
}

Series TypicalSpeeds::typical_of(const Series& series) const {
  Series typical = series;
  typical.points.clear();
  for (const Point& point : series.plateau()) {
    const std::vector<double>& speeds = speeds_.at(likeness_of(series)).at(usual_size(point.size));
    // The upper of two middle values, so that of two machines the slower one stands out.
    typical.points.push_back({point.size, speeds[speeds.size() / 2], point.rounding, point.unit_doubt});
  }
  return typical;
}

}  // namespace gpureport
