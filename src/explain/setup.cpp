#include "explain/setup.hpp"

#include "record/fields.hpp"
#include "record/gpu_names.hpp"
#include "record/value.hpp"

namespace gpureport {
namespace {

/// A message may state what no report does.
void take_clues(const Symptom& symptom, Setup& setup) {
  const auto version = parse_version(symptom.detail);
  if (symptom.id == "image_too_new" && version) {
    setup.needed = version;
    setup.image_needs_driver = true;
  }
  if (symptom.id == "torch_driver_too_old" && version) setup.served = version;
  if (symptom.id == "torch_lacks_gpu") setup.torch_wheel.reset();
  if (symptom.id == "torch_lacks_gpu" && symptom.code && setup.oldest_gpu == nullptr) {
    const Device gpu{.compute_capability = capability_of_sm(*symptom.code)};
    setup.oldest_gpu = setup.newest_gpu = architecture_of(gpu.compute_capability);
    if (is_tegra(gpu)) setup.platform = Platform::jetson;
  }
  if (symptom.id == "tegra_denied") setup.platform = Platform::jetson;
  setup.uses_other_framework =
      setup.uses_other_framework || symptom.id.starts_with("jax_") || symptom.id.starts_with("tensorflow_");
  setup.uses_torch = setup.uses_torch || symptom.id.starts_with("torch_");
}

bool shows_live_driver(const Report& report) {
  // nvidia-smi's banner is printed only above its table.
  const bool is_banner = !report.driver_release.empty() && report.driver_version;
  return !report.error && !report.has_note(NoteCode::device_failed) && (is_banner || !report.devices.empty());
}

void take_torch(const Report& facts, Setup& setup) {
  setup.uses_torch = !facts.torch_version.empty() || facts.torch_cuda_version;
  setup.torch_has_cuda = facts.torch_has_cuda;
  if (facts.torch_version.contains("+cu")) setup.torch_wheel = facts.torch_cuda_version;
}

}  // namespace

Setup::Setup(const Machine& machine)
    : platform(machine.summary().platform), in_container(machine.summary().in_container == true) {
  for (const Device& device : machine.devices()) {
    // Only on Windows does deviceQuery name a driver model, from CUDA 5 on.
    const bool names_driver_model =
        device.tcc_driver == true || (device.tcc_driver && machine.summary().driver_version >= Version{5, 0});
    if (names_driver_model && !platform) platform = Platform::windows;
    if (is_tegra(device)) platform = Platform::jetson;
    const Architecture* const architecture = architecture_of(capability_of(device));
    has_unknown_gpu = has_unknown_gpu || architecture == nullptr;
    if (architecture == nullptr) continue;
    if (oldest_gpu == nullptr || architecture->capability < oldest_gpu->capability) oldest_gpu = architecture;
    if (newest_gpu == nullptr || architecture->capability > newest_gpu->capability) newest_gpu = architecture;
  }
  if (!platform && (machine.summary().tdr_level || machine.summary().tdr_delay_seconds))
    platform = Platform::windows;
  // A paste may name a Jetson that it was not made on.
  if (platform == Platform::jetson && oldest_gpu != nullptr &&
      std::ranges::none_of(machine.devices(), [](const Device& device) { return is_tegra(device); }))
    platform.reset();

  const Report& facts = machine.summary();
  served = facts.driver_version ? facts.driver_version : cuda_served_by(facts.driver_release);
  needed = facts.runtime_version > Version() ? facts.runtime_version : facts.torch_cuda_version;
  nvcc = facts.nvcc_version;
  driver_release = facts.driver_release;
  has_gpu = platform == Platform::jetson || !facts.devices.empty() || !driver_release.empty();
  may_be_exclusive = facts.devices.empty() || std::ranges::any_of(facts.devices, [](const Device& device) {
                       return device.compute_mode != ComputeMode::shared;
                     });
  only_geforce = !facts.devices.empty() && std::ranges::all_of(facts.devices, [](const Device& device) {
    return device.name.contains("GeForce");
  });
  has_mig = std::ranges::contains(facts.devices, true, &Device::mig_enabled);
  take_torch(facts, *this);
  for (const Machine::Part& report : machine.reports()) {
    driver_answers = driver_answers || shows_live_driver(*report);
    nvidia_smi_failed = nvidia_smi_failed || (report->error && subject_of(*report) == Subject::environment &&
                                              !report->has_note(NoteCode::no_report));
    for (const Symptom& symptom : report->symptoms) take_clues(symptom, *this);
  }
  // nvidia-bug-report.sh asks it in many ways, and some print the versions without a GPU.
  if (!facts.bug_report_version.empty() && facts.devices.empty()) driver_answers = false;
}

}  // namespace gpureport
