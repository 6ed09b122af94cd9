// What CUDA's error codes mean, and what usually cures them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gpureport/report.hpp"

namespace gpureport {

struct CudaError {
  std::uint32_t code;      ///< The driver's, and the runtime's from 10.1.
  std::uint32_t old_code;  ///< The runtime's before that; zero if it had none.
  std::string_view text;
  std::string_view cause;
  std::string_view remedy;
};

/// By its code in either numbering, or else by its text. Null if unknown.
const CudaError* cuda_error_of(const Failure& failure);

/// "cudaGetDeviceCount returned 35 (CUDA driver version is ...)"
std::string describe(const Failure& failure);

}  // namespace gpureport
