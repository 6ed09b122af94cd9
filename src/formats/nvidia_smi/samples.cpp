#include "formats/nvidia_smi/samples.hpp"

#include <map>
#include <tuple>

#include "record/fields.hpp"
#include "record/readings.hpp"

namespace gpureport::nvidia_smi {
namespace {

Sample lasting_part(Sample row) {
  remove_passing_readings(row.device);
  row.device.pcie_generation.reset();  // It drops when the GPU is idle.
  return row;
}

/// A mark for each field that has another value, and one for a failure.
std::string kind_of_change(const Sample& before, const Sample& now) {
  std::string marks(1, now.has_failed ? 'x' : ' ');
  for (const Field<Device>& field : device_fields)
    marks += field.get(before.device) != field.get(now.device) ? 'x' : ' ';
  return marks;
}

/// One missing row may have been lost from the log, so it takes two samples.
void add_gone_gpus(std::span<const Sample> first, std::span<const Sample> later,
                   std::vector<Sample>& changes) {
  for (const Sample& gpu : first) {
    std::size_t rows_of_others = 0;
    const auto gone = std::ranges::find_if(later, [&](const Sample& row) {
      rows_of_others = row.is_copy || has_same_identifiers(row.device, gpu.device) ? 0 : rows_of_others + 1;
      return rows_of_others == 2 * first.size();
    });
    if (gone == later.end() || !is_identified(gpu.device)) continue;
    changes.push_back({.device = lasting_part(gpu).device, .line = gone->line, .is_gone = true});
  }
}

}  // namespace

bool is_identified(const Device& gpu) { return gpu.index || !gpu.uuid.empty() || gpu.pci_bus; }

bool has_same_identifiers(const Device& a, const Device& b) {
  if (!is_identified(a) || !is_identified(b))
    return !is_identified(a) && !is_identified(b) && a.name == b.name;
  // A GPU that fails may lose any of its cells.
  if (a.index && b.index) return a.index == b.index;
  return std::tie(a.uuid, a.pci_domain, a.pci_bus, a.pci_device) ==
         std::tie(b.uuid, b.pci_domain, b.pci_bus, b.pci_device);
}

std::vector<Sample> changes_in(std::span<const Sample> first, std::span<const Sample> later) {
  std::vector<Sample> usual;
  for (const Sample& row : first) usual.push_back(lasting_part(row));
  std::vector<Sample> changes;
  std::vector<Sample> of_known_gpus;
  std::map<std::pair<const Sample*, std::string>, std::size_t> kinds;  // Each with its place in `changes`.
  const Sample stranger;
  for (const Sample& whole_row : later) {
    const Sample row = lasting_part(whole_row);
    const auto is_its_gpu = [&](const Sample& gpu) { return has_same_identifiers(gpu.device, row.device); };
    const auto is_unchanged = [&](const Sample& gpu) {
      return is_its_gpu(gpu) && gpu.device == row.device && gpu.has_failed == row.has_failed;
    };
    const auto found = std::ranges::find_if(usual, is_its_gpu);
    const Sample& before = found != usual.end() ? *found : stranger;
    if (found != usual.end()) of_known_gpus.push_back(row);
    if (row.is_copy || std::ranges::any_of(usual, is_unchanged)) continue;
    const auto [kind, is_new] = kinds.try_emplace({&before, kind_of_change(before, row)}, changes.size());
    if (is_new) changes.push_back(row);
    if (Sample& kept = changes[kind->second];
        row.device.ecc_uncorrected_errors > kept.device.ecc_uncorrected_errors)
      kept = row;
  }
  std::ranges::stable_sort(changes, {}, &Sample::line);
  add_gone_gpus(first, of_known_gpus, changes);
  return changes;
}

}  // namespace gpureport::nvidia_smi
