// How fast the GPUs of each model in a fleet usually copy.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "compare/series.hpp"

namespace gpureport {

class TypicalSpeeds {
 public:
  void add(const Series& series);

  /// Call once, after the last `add`.
  void settle();

  /// A series that was added, with each steady point at the typical speed of its like.
  [[nodiscard]] Series typical_of(const Series& series) const;

 private:
  using Likeness = std::tuple<std::string, std::optional<Direction>, std::optional<Memory>, Series::Scope,
                              std::uint32_t, bool>;
  static Likeness likeness_of(const Series& series);

  std::map<Likeness, std::map<std::uint64_t, std::vector<double>>> speeds_;
};

}  // namespace gpureport
