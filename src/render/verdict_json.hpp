// The JSON of diff, validate, explain and fleet.
#pragma once

#include <span>
#include <string>

#include "gpureport/explain.hpp"
#include "gpureport/fleet.hpp"

namespace gpureport {

std::string to_json(const Comparison& comparison, std::span<const std::string> remarks = {});
std::string to_json(std::span<const Finding> findings);
std::string to_json(std::span<const Machine> machines, const Fleet& fleet);

}  // namespace gpureport
