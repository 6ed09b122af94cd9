#include <array>

#include "compare/health.hpp"
#include "compare/identity.hpp"
#include "record/architectures.hpp"
#include "record/display.hpp"
#include "record/fields.hpp"
#include "record/pcie.hpp"
#include "record/readings.hpp"
#include "record/symptom_table.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

struct HealthRule {
  bool (*applies)(const Device&);
  Ailment ailment;
};

// Rows that were remapped and pages that were retired are mended, so their counts are no ill health.
const std::array<HealthRule, 8>& health_rules() {
  static const std::array<HealthRule, 8> rules{{
      {[](const Device& gpu) { return gpu.ecc_uncorrected_errors > 0U; },
       {"ecc_errors", "ecc_uncorrected_errors", "ECC errors",
        "the GPU's memory has had errors that ECC could not correct", reset_remedy}},
      {[](const Device& gpu) { return gpu.row_remap_failed == true; },
       {"memory_repair", "row_remap_failed", "Row remap failed",
        "the GPU could not replace a bad part of its memory", vendor_remedy}},
      {[](const Device& gpu) { return gpu.row_remap_pending == true; },
       {"memory_repair", "row_remap_pending", "Row remap pending",
        "the GPU needs a reset to stop using a bad part of its memory", reset_remedy}},
      {[](const Device& gpu) { return gpu.page_retirement_pending == true; },
       {"memory_repair", "page_retirement_pending", "Page retirement pending",
        "the GPU needs a reset to stop using a bad part of its memory", reset_remedy}},
      {[](const Device& gpu) { return gpu.recovery_action.value_or(Recovery::none) != Recovery::none; },
       {"needs_recovery", "recovery_action", "Needs recovery", "the GPU has had a fault, and needs a reset",
        reset_remedy}},
      {[](const Device& gpu) { return gpu.hardware_slowdown == true; },
       {"hardware_slowdown", "hardware_slowdown", "Hardware slowdown",
        "the GPU has lowered its clocks by half or more, because it is too hot or does not get enough power",
        "check the cooling, the power supply and the card's power cables"}},
      {is_overheated,
       {"overheated", "temperature_celsius", "Overheated",
        "the GPU is so hot that it slows down, and may shut down",
        "check the fans and the flow of air or coolant"}},
      {[](const Device& gpu) { return gpu.fabric_state.value_or(Fabric::completed) != Fabric::completed; },
       {"fabric_not_ready", "fabric_state", "Fabric not ready", "the GPU has not joined its NVSwitch fabric",
        "find the reason on the host, with `systemctl status nvidia-fabricmanager`"}},
  }};
  return rules;
}

Ailment shown_by(const Device& gpu, Ailment ailment) {
  const Field<Device>& field = *find_field(device_fields, ailment.field);
  ailment.device = &gpu;
  ailment.evidence =
      formatted("{} on {}: {}", field.title, display_gpu(gpu), display(field.get(gpu), field.unit));
  return ailment;
}

/// A card without any may never have had a bridge, unless its twins are so many that they are on a switch.
void add_lost_nvlinks(const Report& report, const Device& gpu, std::vector<Ailment>& found) {
  if (!gpu.active_nvlinks && gpu.vbios_version.empty()) return;  // NVML did not answer for it.
  std::uint32_t most = 0;
  std::size_t linked_twins = 0;
  for (const Device& twin : report.devices) {
    if (twin.active_nvlinks.value_or(0) == 0 || twin.name != gpu.name || twin.mig_enabled != gpu.mig_enabled)
      continue;
    most = std::max(most, *twin.active_nvlinks);
    ++linked_twins;
  }
  const std::uint32_t own = gpu.active_nvlinks.value_or(0);
  if (own == most || (own == 0 && linked_twins < least_gpus_on_switch)) return;
  found.push_back({"lost_nvlink", "active_nvlinks", "NVLink lost",
                   "the GPU has fewer active NVLinks than the others of its model", nvlink_remedy,
                   formatted("Active NVLinks on {}: {}, where others have {}", display_gpu(gpu), own, most),
                   &gpu});
}

/// A container and WSL see only their own processes, and a paste does not tell where it was made.
void add_held_memory(const Report& report, const Device& gpu, std::vector<Ailment>& found) {
  if (!holds_memory_for_no_process(gpu)) return;
  found.push_back(shown_by(
      gpu,
      {.code = "memory_held",
       .field = "memory_used_mib",
       .title = "Memory held",
       .meaning = "the GPU's memory is in use, though no process is listed",
       .remedy =
           "find what holds it with `sudo fuser -v /dev/nvidia*` on the host; if nothing does, reset the GPU",
       .is_certain =
           is_live(report) && report.in_container == false && report.platform == Platform::other_linux}));
}

std::vector<Ailment> ailments_in(const Report& report) {
  std::vector<Ailment> found;
  const bool counts_nvlinks =
      std::ranges::any_of(report.devices, [](const Device& gpu) { return gpu.active_nvlinks > 0U; });
  for (const Device& gpu : report.devices) {
    for (const HealthRule& rule : health_rules()) {
      if (rule.applies(gpu)) found.push_back(shown_by(gpu, rule.ailment));
    }
    if (counts_nvlinks) add_lost_nvlinks(report, gpu, found);
    add_held_memory(report, gpu, found);
  }
  return found;
}

auto gravity_of(const Ailment& ailment) {
  return std::pair(ailment.is_certain, ailment.device->ecc_uncorrected_errors);
}

}  // namespace

bool has_narrow_link(const Device& gpu) {
  return gpu.pcie_lanes && gpu.pcie_lanes < gpu.pcie_max_lanes && !may_have_few_lanes(gpu) &&
         *gpu.pcie_lanes < lanes_of(gpu) && pcie_generation_of(gpu) != 0U;
}

bool has_memory_in_use(const Device& gpu) {
  return gpu.memory_used_mib > most_idle_memory_mib && !shares_memory_with_host(gpu);
}

bool holds_memory_for_no_process(const Device& gpu) {
  return gpu.process_count == 0U && gpu.mig_enabled != true && has_memory_in_use(gpu);
}

std::vector<Ailment> ailments_of_gpus(const Machine& machine) {
  // Several for each GPU of a rack. The limit keeps the work on a log of ever new GPUs linear, and doubtful
  // ailments leave room for certain ones.
  constexpr std::size_t most_ailments = 512;
  std::vector<Ailment> worst;
  for (const Machine::Part& report : machine.reports()) {
    for (Ailment& ailment : ailments_in(*report)) {
      ailment.report = report.get();
      const auto known = std::ranges::find_if(worst, [&](const Ailment& other) {
        return other.field == ailment.field && is_same_gpu(*other.device, *ailment.device);
      });
      if (known != worst.end()) {
        if (gravity_of(ailment) > gravity_of(*known)) *known = std::move(ailment);
      } else if (worst.size() < (ailment.is_certain ? most_ailments : most_ailments / 2)) {
        worst.push_back(std::move(ailment));
      }
    }
  }
  return worst;
}

}  // namespace gpureport
