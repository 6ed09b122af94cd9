// The readings that change from one sample to the next, and seldom tell of a GPU's health.
#pragma once

#include "gpureport/report.hpp"

namespace gpureport {

/// Nearly every model has cut its clocks by then, and shuts down a few degrees later.
inline bool is_overheated(const Device& gpu) { return gpu.temperature_celsius >= 95U; }

inline bool has_passing_readings(const Device& gpu) { return gpu.temperature_celsius || gpu.memory_used_mib; }

/// Too much heat, and memory that no process holds, are faults and stay.
inline void remove_passing_readings(Device& gpu) {
  if (!is_overheated(gpu)) gpu.temperature_celsius.reset();
  if (gpu.process_count != 0U) gpu.memory_used_mib.reset();
}

}  // namespace gpureport
