#include "compare/identity.hpp"

#include <algorithm>
#include <tuple>

#include "record/architectures.hpp"
#include "record/fields.hpp"

namespace gpureport {
namespace {

bool same_uuid(const Device& a, const Device& b) { return !a.uuid.empty() && a.uuid == b.uuid; }

/// The slices of one GPU have its address, and UUIDs of their own.
bool uuids_allow(const Device& a, const Device& b) {
  return a.uuid.empty() || b.uuid.empty() || a.uuid == b.uuid;
}

bool same_place(const Device& a, const Device& b) { return uuids_allow(a, b) && same_pci_address(a, b); }

bool may_be_same(const Device& a, const Device& b) {
  return uuids_allow(a, b) && !(a.pci_bus && b.pci_bus) &&
         (a.name.empty() || b.name.empty() || same_model(a.name, b.name));
}

bool same_number(const Device& a, const Device& b) { return a.index == b.index && may_be_same(a, b); }

/// In the middle of a log, a GPU may lose lanes, be given less power, or count more errors.
void keep_worse_readings(Device& known, const Device& more) {
  if (more.pcie_lanes) known.pcie_lanes = std::min(known.pcie_lanes, more.pcie_lanes);
  if (more.power_limit_watts &&
      *more.power_limit_watts + 1 <= known.power_limit_watts)  // The table rounds it.
    known.power_limit_watts = more.power_limit_watts;
  known.ecc_uncorrected_errors = std::max(known.ecc_uncorrected_errors, more.ecc_uncorrected_errors);
}

}  // namespace

bool same_pci_address(const Device& a, const Device& b) {
  return a.pci_bus &&
         std::tie(a.pci_domain, a.pci_bus, a.pci_device) == std::tie(b.pci_domain, b.pci_bus, b.pci_device);
}

bool is_same_gpu(const Device& a, const Device& b) {
  return same_uuid(a, b) || same_place(a, b) || same_number(a, b);
}

Device identity_of(const Device& device) {
  return {.name = device.name,
          .uuid = device.uuid,
          .index = device.index,
          .pci_domain = device.pci_domain,
          .pci_bus = device.pci_bus,
          .pci_device = device.pci_device};
}

bool are_slices_of(std::span<const Device> slices, std::span<const Device> gpus) {
  return !slices.empty() && std::ranges::all_of(slices, [&](const Device& slice) {
    return is_mig_slice(slice) && std::ranges::any_of(gpus, [&](const Device& gpu) {
             return gpu.mig_enabled == true && !is_mig_slice(gpu) && same_pci_address(slice, gpu);
           });
  });
}

bool may_be_one_machine(std::span<const Device> a, std::span<const Device> b) {
  if (are_slices_of(a, b)) return true;
  if (a.size() > b.size()) std::swap(a, b);
  return std::ranges::all_of(a, [&](const Device& one) {
    return std::ranges::any_of(b, [&](const Device& other) {
      return same_uuid(one, other) ||
             ((same_place(one, other) || may_be_same(one, other)) &&
              (one.name.empty() || other.name.empty() || same_model(one.name, other.name)));
    });
  });
}

void merge_devices(std::vector<Device>& known, std::span<const Device> more, Extent extent) {
  // Order tells which is which only in two lists of the same GPUs.
  const bool has_order = extent == Extent::all_gpus && known.size() == more.size();
  std::vector<bool> known_is_matched(known.size());
  std::vector<bool> more_is_matched(more.size());
  for (const auto is_match : {same_uuid, same_place, has_order ? may_be_same : same_number}) {
    for (std::size_t from = 0; from < more.size(); ++from) {
      for (std::size_t to = 0; to < known.size() && !more_is_matched[from]; ++to) {
        if (known_is_matched[to] || !is_match(known[to], more[from])) continue;
        if (is_cut(known[to].name) && more[from].name.size() >= known[to].name.size()) known[to].name.clear();
        fill_gaps(known[to], more[from], device_fields);
        keep_worse_readings(known[to], more[from]);
        known_is_matched[to] = more_is_matched[from] = true;
      }
    }
  }
  // A second list of all GPUs that matches no more shows that one was moved or replaced, not added.
  for (std::size_t from = 0; from < more.size(); ++from) {
    if (!more_is_matched[from] && (extent == Extent::some_gpus || known.size() < more.size()))
      known.push_back(more[from]);
  }
}

}  // namespace gpureport
