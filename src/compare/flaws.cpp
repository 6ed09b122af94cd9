#include "compare/flaws.hpp"

#include <algorithm>

#include "compare/collector.hpp"
#include "compare/devices.hpp"
#include "compare/facts.hpp"
#include "compare/groups.hpp"
#include "compare/health.hpp"
#include "compare/identity.hpp"
#include "record/cuda_errors.hpp"
#include "record/display.hpp"
#include "record/facts.hpp"
#include "record/symptoms.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

std::optional<Difference> first_flaw_in(const Report& report) {
  const auto fault = std::ranges::find_if(report.symptoms, may_be_fault);
  if (fault != report.symptoms.end()) return flaw("symptoms", "GPU error", fault->text);
  if (const Device* gpu = gpu_without_figure(report))
    return flaw("missing", "Not measured", display_gpu(*gpu) + " has no figure where the others have one");
  if (const Note* note = first_note(report, NoteCode::unread_result))
    return flaw("missing", "Not measured", note->message);
  if (const Note* note = first_note(report, NoteCode::power_unread))
    return flaw("power_limit_watts", "No power reading", note->message);
  if (const Note* note = first_note(report, NoteCode::contradiction);
      note != nullptr && subject_of(report) == Subject::measurement)
    return flaw("contradiction", "Contradicts itself", note->message);
  return std::nullopt;
}

Difference failure_of(const Machine& machine) {
  const Report& run = *machine.failed_run();
  const bool remedy_fits =
      run.error && machine.summary().platform.value_or(Platform::other_linux) == Platform::other_linux;
  const std::string failure = remedy_fits ? describe_with_remedy(*run.error) : failure_text(run);
  const bool is_of_one_gpu =
      subject_of(run) == Subject::measurement && run.devices.size() == 1 && run.devices.front().index;
  return is_of_one_gpu ? failed_instead(gpu_numbered(machine, *run.devices.front().index), ": " + failure)
                       : failed_instead(failure);
}

/// False if it is a reading that the machine does not have.
bool could_show(const Machine& machine, const Difference& flaw) {
  const Field<Device>* const field = find_field(device_fields, flaw.field);
  return field == nullptr ||
         std::ranges::any_of(machine.devices(), [&](const Device& gpu) { return present(field->get(gpu)); });
}

}  // namespace

Difference flaw(std::string field, std::string title, std::string meaning) {
  return {.field = std::move(field),
          .title = std::move(title),
          .difference_class = DifferenceClass::configuration,
          .counts = true,
          .left = {false, "No"},
          .right = {true, "Yes"},
          .meaning = std::move(meaning),
          .is_fault = true};
}

std::vector<Difference> flaws_in_reports(const Machine& machine) {
  std::vector<Difference> flaws = ill_health_of(machine);
  if (!flaws.empty()) return flaws;
  for (const Machine::Part& report : machine.reports()) {
    if (auto found = first_flaw_in(*report)) return {std::move(*found)};
  }
  return {};
}

std::vector<Difference> flaws_of_node(const Machine& machine) {
  switch (health_of(machine)) {
    case Health::failed: {
      std::vector<Difference> flaws = ill_health_of(machine);
      flaws.insert(flaws.begin(), failure_of(machine));
      return flaws;
    }
    case Health::cut_off: return {flaw("truncated", "Cut off", "a part of its report is missing")};
    case Health::no_gpu: {
      std::vector<Difference> flaws = flaws_in_reports(machine);
      // Error lines alone do not say that there is no GPU.
      if (flaws.empty()) flaws.push_back(flaw("devices", "No GPU", "its output shows no GPU"));
      return flaws;
    }
    case Health::absent:
      return {flaw("absent", "Absent", "this host was expected, but the input has nothing from it")};
    case Health::healthy: break;
  }
  if (!machine.devices().empty() &&
      std::ranges::count(machine.devices(), ComputeMode::prohibited, &Device::compute_mode) ==
          std::ssize(machine.devices()))
    return {flaw("compute_mode", "Prohibited", "its compute mode does not allow any program to use the GPU")};
  return flaws_in_reports(machine);
}

Difference nothing_in_common() {
  return flaw("compared", "Not comparable", "its report has nothing that can be compared with the others");
}

std::vector<Difference> flaws_of_one_side(const Machine& left, const Machine& right, FindFlaws flaws_of,
                                          const CompareOptions& options) {
  std::vector<Difference> flaws;
  const auto add_own = [&](const std::vector<Difference>& own, const std::vector<Difference>& others,
                           const Machine& other_side) {
    for (const Difference& one : own) {
      const auto is_same = [&](const Difference& other) {
        // nvidia-smi -q gives its GPUs no number.
        const bool on_same_gpu =
            one.device && other.device ? other.device == one.device : other.pci_address == one.pci_address;
        return other.field == one.field && (on_same_gpu || find_field(link_fields, one.field) != nullptr);
      };
      if (is_ignored(options, one.field, one.difference_class) || std::ranges::any_of(others, is_same))
        continue;
      flaws.push_back(one);
      if (!could_show(other_side, one)) flaws.back().left = {};
    }
  };
  const std::vector<Difference> of_left = flaws_of(left);
  const std::vector<Difference> of_right = flaws_of(right);
  add_own(of_left, of_right, right);
  for (Difference& difference : flaws) std::swap(difference.left, difference.right);
  add_own(of_right, of_left, left);
  return flaws;
}

std::vector<Difference> new_ecc_errors(const Machine& earlier, const Machine& later, Nodes nodes,
                                       const CompareOptions& options) {
  const Field<Device>& field = *find_field(device_fields, "ecc_uncorrected_errors");
  const auto has_errors = [](const Device& gpu) { return gpu.ecc_uncorrected_errors > 0U; };
  if (std::ranges::none_of(earlier.devices(), has_errors) ||
      is_ignored(options, field.key, DifferenceClass::configuration))
    return {};
  std::vector<Difference> grown;
  for (const auto& [before, now] : match_devices(earlier.devices(), later.devices())) {
    if (before == nullptr || now == nullptr || !has_errors(*before) ||
        now->ecc_uncorrected_errors <= before->ecc_uncorrected_errors)
      continue;
    if (nodes != Nodes::one && (now->uuid.empty() || now->uuid != before->uuid)) continue;
    Difference& added = grown.emplace_back(flaw(std::string(field.key), std::string(field.title),
                                                "the GPU has had new errors that ECC could not correct"));
    added.left = side_of(field.get(*before));
    added.right = side_of(field.get(*now));
    added.device = now->index;
    added.pci_address = pci_address(*now);
  }
  return grown;
}

bool is_repaired(const Difference& difference) {
  const auto& before = difference.left.value;
  return difference.is_fault &&
         (before == flaw("", "", "").right.value || before == failed_instead("").right.value);
}

std::vector<Difference> ill_health_of(const Machine& machine) {
  std::vector<Difference> flaws;
  const auto add = [&](const std::vector<Ailment>& ailments) {
    for (const Ailment& ailment : ailments) {
      if (!ailment.is_certain) continue;
      Difference& added = flaws.emplace_back(
          flaw(std::string(ailment.field), std::string(ailment.title),
               formatted("{} ({}); {}", ailment.meaning, ailment.evidence, ailment.remedy)));
      std::erase(added.meaning, '`');
      const Device gpu = ailment.device != nullptr ? identity_of(*ailment.device)
                         : ailment.link != nullptr
                             ? gpu_numbered(machine, ailment.link->from, numbering_of_link(ailment.field))
                             : Device();
      added.device = gpu.index;
      added.pci_address = pci_address(gpu);
    }
  };
  add(ailments_of_gpus(machine));
  add(ailments_of_links(machine));
  return flaws;
}

}  // namespace gpureport
