// Whether a build of PyTorch goes with the GPU, the driver and nvcc, from versions alone.
#include "compare/facts.hpp"
#include "explain/remedies.hpp"
#include "record/gpu_names.hpp"
#include "support/ascii.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

/// The oldest GPU for which PyTorch's own builds carry code, where that is not the oldest of their CUDA.
Version oldest_gpu_of_wheel(std::string_view release, Version cuda, const Setup& setup) {
  const Version torch{static_cast<std::uint16_t>(leading_number(release)),
                      static_cast<std::uint16_t>(leading_number(release.substr(release.find('.') + 1)))};
  if (!release.contains("+cu")) return {};
  if (cuda >= Version{12, 8}) {
    if (torch >= Version{2, 11}) return {7, 5};
    if (torch >= Version{2, 8}) return {7, 0};
    return setup.platform == Platform::other_linux && torch == Version{2, 7} ? Version{7, 5} : Version();
  }
  return torch >= Version{1, 12} ? Version{3, 7} : Version();
}

bool build_lacks(const Report& facts, const Setup& setup, Version cuda, const Architecture& gpu) {
  return cuda < first_compatible_toolkit(gpu) || cuda > gpu.last_toolkit.value_or(cuda) ||
         gpu.capability < oldest_gpu_of_wheel(facts.torch_version, cuda, setup);
}

}  // namespace

void explain_torch(const Machine& machine, const Setup& setup, Observations& found) {
  const Report& facts = machine.summary();
  const std::string_view build = facts.torch_version.empty() ? "torch_cuda_version" : "torch_version";
  const Report* const report = report_stating(machine, build);
  if (report == nullptr) return;
  const auto add = [&](std::string_view code, std::string message, Evidence fact,
                       Causes causes) -> Observation& {
    return found.emplace_back(Observation{.code = code,
                                          .severity = Severity::problem,
                                          .message = std::move(message),
                                          .evidence = {evidence(facts, build), std::move(fact)},
                                          .reports = {report},
                                          .causes = causes});
  };
  if (facts.torch_has_cuda == false && (setup.has_gpu || report->cut_off())) {
    add("cpu_only_build", "This PyTorch was built without CUDA, so it cannot use the GPU.",
        std::string("PyTorch does not name a CUDA version that it was built with"),
        usually(Cause::cpu_only_build))
        .severity = setup.has_gpu ? Severity::problem : Severity::warning;
  }
  if (!facts.torch_cuda_version) return;

  const Version cuda = *facts.torch_cuda_version;
  if (facts.torch_sees_gpu == false) {
    add(symptom_code, "PyTorch was built with CUDA, but sees no GPU.", evidence(facts, "torch_sees_gpu"),
        perhaps(Cause::driver_too_old, Cause::gpu_hidden, Cause::driver_not_loaded, Cause::driver_mismatch))
        .severity = setup.has_gpu ? Severity::problem : Severity::warning;
  }
  // A PyTorch that sees the GPU on an older driver has NVIDIA's forward compatibility package.
  if (facts.torch_sees_gpu != true && setup.served > Version() && !driver_runs(*setup.served, cuda)) {
    add("driver_too_old",
        formatted("This PyTorch needs a driver for CUDA {}, and this driver supports only up to {}.",
                  cuda.major, to_string(*setup.served)),
        evidence(facts, facts.driver_version ? "driver_version" : "driver_release"),
        usually(Cause::driver_too_old));
  }
  for (const Device& device : machine.devices()) {
    const Architecture* const gpu = architecture_of(capability_of(device));
    if (gpu == nullptr || !build_lacks(facts, setup, cuda, *gpu)) continue;
    Observation& seen = add("build_lacks_gpu",
                            formatted("This PyTorch, built with CUDA {}, has no code for capability {}.",
                                      to_string(cuda), to_string(gpu->capability)),
                            evidence(facts, device, "name"), usually(Cause::build_lacks_gpu));
    seen.gpu = named_gpu(device);
    // A build from source may carry PTX, and a second GPU may only drive the display.
    if (facts.torch_version.contains("git") || setup.oldest_gpu != setup.newest_gpu)
      seen.severity = Severity::warning;
  }
  if (setup.nvcc && setup.nvcc->major != cuda.major) {
    found.push_back(
        {"nvcc_unlike_torch",
         Severity::info,
         formatted(
             "nvcc is from CUDA {}, and PyTorch was built with {}. PyTorch brings its own CUDA, so this "
             "matters only for building extensions.",
             to_string(*setup.nvcc), to_string(cuda)),
         formatted("To build one, install CUDA {} and point `CUDA_HOME` at it.", to_string(cuda)),
         {evidence(facts, "nvcc_version"), evidence(facts, "torch_cuda_version")},
         {report}});
  }
}

}  // namespace gpureport
