// What is known of a machine that bears on what ails it, and on how that can be mended.
#pragma once

#include <optional>
#include <string>

#include "gpureport/machine.hpp"
#include "record/architectures.hpp"

namespace gpureport {

struct Setup {
  std::optional<Platform> platform;
  bool in_container = false;

  /// Of the GPU that loses support first; null if the tables know none of them.
  const Architecture* oldest_gpu = nullptr;

  const Architecture* newest_gpu = nullptr;

  std::optional<Version> served;  ///< The CUDA of the driver; zero if it was found to be absent.
  std::optional<Version> needed;  ///< The CUDA that the program or its image was built with.
  std::optional<Version> nvcc;
  std::string driver_release;

  bool has_gpu = false;         ///< Something names a GPU or its driver.
  bool driver_answers = false;  ///< It listed its GPUs to some program.
  bool nvidia_smi_failed = false;
  bool has_unknown_gpu = false;  ///< The tables do not know the architecture of a GPU that is shown.
  bool only_geforce = false;
  bool has_mig = false;
  bool may_be_exclusive = true;  ///< Not all GPUs are known to be open to every process.
  bool uses_torch = false;
  bool uses_other_framework = false;
  bool image_needs_driver = false;  ///< The container runtime holds `needed` against the driver.
  std::optional<bool> torch_has_cuda;
  std::optional<Version>
      torch_wheel;  ///< The CUDA of PyTorch's own build, unless that said that it lacks the GPU.

  explicit Setup(const Machine& machine);

  [[nodiscard]] bool is_plain_linux() const {
    return platform.value_or(Platform::other_linux) == Platform::other_linux;
  }
};

}  // namespace gpureport
