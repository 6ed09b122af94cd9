#include "compare/devices.hpp"

#include <cmath>
#include <tuple>

#include "compare/identity.hpp"
#include "record/architectures.hpp"
#include "record/display.hpp"
#include "record/fields.hpp"
#include "record/limits.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

using enum DifferenceClass;

constexpr const Field<Device>* memory = find_field(device_fields, "global_memory_bytes");
constexpr const Field<Device>* rounded_memory = find_field(device_fields, "global_memory_mib");

constexpr const Field<Device>* total_memory = find_field(device_fields, "memory_total_mib");

/// As CUDA counts it, or else as nvidia-smi does.
std::optional<std::uint64_t> any_memory_bytes(const Device& device) {
  if (memory_bytes(device) || !device.memory_total_mib) return memory_bytes(device);
  return std::uint64_t{*device.memory_total_mib} << 20U;
}

template <class Number>
Number apart(Number a, Number b) {
  return std::max(a, b) - std::min(a, b);
}

Judgment judge_memory(const Device& left, const Device& right) {
  using limits::mebibyte;
  // What drivers keep for themselves. An integrated GPU has a share of the host's memory, so only the first
  // holds.
  constexpr std::uint64_t most_reserved_percent = 6;
  constexpr std::uint64_t most_reserved_bytes = 1024 * mebibyte;
  const std::uint64_t a = any_memory_bytes(left).value_or(0);
  const std::uint64_t b = any_memory_bytes(right).value_or(0);
  const bool both_exact = left.global_memory_bytes && right.global_memory_bytes;
  if (!both_exact && apart(a, b) < mebibyte) return {equal};
  const bool is_reserve = apart(a, b) <= std::max(a, b) / 100 * most_reserved_percent &&
                          (apart(a, b) <= most_reserved_bytes || is_integrated(left) || is_integrated(right));
  if (is_reserve) return {tolerated, "drivers reserve different amounts of memory"};
  if (memory_may_have_wrapped(a < b ? left : right) && std::max(a, b) > UINT32_MAX) {
    return {not_compared, "one sample could not count past 4 GiB"};
  }
  return {hardware};
}

Judgment judge_name(const Device& left, const Device& right) {
  if (same_model(left.name, right.name))
    return {tolerated, is_cut(left.name) || is_cut(right.name)
                           ? "nvidia-smi shortened the name, and both may be the same model"
                           : "it is the same model; drivers write its name differently"};
  const bool placeholder =
      same_model(left.name, "Graphics Device") || same_model(right.name, "Graphics Device");
  return placeholder ? Judgment{not_compared, "one driver did not know the model's name"}
                     : Judgment{hardware};
}

/// The samples look cores up in a table, and guess for a GPU that is newer than they are.
Judgment judge_cores(const Device& left, const Device& right, bool in_total) {
  const auto a = true_cores(left);
  const auto b = true_cores(right);
  const bool same_chip = left.compute_capability == right.compute_capability &&
                         (!in_total || left.multiprocessors == right.multiprocessors);
  const bool same = a && b ? (in_total ? a == b
                                       : std::uint64_t{*a} * *right.multiprocessors ==
                                             std::uint64_t{*b} * *left.multiprocessors)
                           : same_chip;
  return same ? Judgment{tolerated, "one sample guessed the number"} : Judgment{hardware};
}

Judgment judge_gpu_clock(std::uint32_t a, std::uint32_t b) {
  constexpr std::uint32_t coarse_step = 10;  // Old samples print GHz with two decimals.
  const bool is_rounded = (a % coarse_step == 0 || b % coarse_step == 0) && apart(a, b) <= coarse_step / 2;
  return is_rounded ? Judgment{tolerated, "one sample rounded the number"} : Judgment{hardware};
}

Value value_of(const Field<Device>& field, const Device& device) {
  return &field == memory ? to_value(any_memory_bytes(device)) : field.get(device);
}

Judgment judge(const Field<Device>& field, const Value& a, const Value& b, const Device& left,
               const Device& right) {
  if (a == b) return {equal};
  if (!present(a) || !present(b)) return {not_compared};
  if (&field == memory || &field == total_memory) return judge_memory(left, right);
  if (field.key == "name") return judge_name(left, right);
  if (field.key == "cuda_cores" || field.key == "cores_per_multiprocessor")
    return judge_cores(left, right, field.key == "cuda_cores");
  if (field.key == "gpu_clock_mhz") return judge_gpu_clock(*left.gpu_clock_mhz, *right.gpu_clock_mhz);
  if (field.key == "power_limit_watts" && apart(*left.power_limit_watts, *right.power_limit_watts) < 1)
    return {tolerated, "nvidia-smi's table prints whole watts"};
  if (field.key == "power_limit_watts" && is_laptop_gpu(left))
    return {reading, "a laptop changes its power limit with the load"};
  if (field.key == "pcie_lanes" && (is_laptop_gpu(left) || is_laptop_gpu(right)))
    return {placement, "a laptop uses fewer lanes when it is idle"};
  const bool is_memory_detail = field.key == "memory_clock_mhz" || field.key == "memory_bus_bits";
  if (is_memory_detail && is_tegra(left) && is_tegra(right) &&
      left.compute_capability == right.compute_capability) {
    return {not_compared, "Tegra's drivers report a wrong number here"};
  }
  return {field.difference_class};
}

/// Calls `visit` for each field that either device has.
template <class Visit>
void judge_all(const Device& left, const Device& right, Visit visit) {
  // The three figures of memory are one fact.
  const bool by_total =
      !(memory_bytes(left) && memory_bytes(right)) &&
      ((left.memory_total_mib && right.memory_total_mib) || (!memory_bytes(left) && !memory_bytes(right)));
  for (const Field<Device>& field : device_fields) {
    if (&field == rounded_memory || &field == (by_total ? memory : total_memory)) continue;
    const Value a = value_of(field, left);
    const Value b = value_of(field, right);
    if (present(a) || present(b)) visit(field, judge(field, a, b, left, right));
  }
}

std::size_t unlikeness(const Device& left, const Device& right) {
  std::size_t cost = 0;
  judge_all(left, right, [&](const Field<Device>& field, Judgment judgment) {
    if (counts_by_default(judgment.outcome) && field.key != "pcie_lanes")
      cost += judgment.outcome == hardware ? device_fields.size() : 1;
  });
  return cost;
}

Side device_side(const Field<Device>& field, const Device& device, const Device& other) {
  const Value value = value_of(field, device);
  Side side = side_of(value, field.unit);
  if (field.unit == "bytes" && present(value)) {
    const auto show = [&](const Value& bytes) {
      const std::uint64_t amount = value_as<std::uint64_t>(bytes).value_or(0);
      return &field == memory ? formatted("{} MiB", std::llrint(static_cast<double>(amount) / (1U << 20U)))
                              : display_bytes(amount);
    };
    const Value other_value = value_of(field, other);
    if (value == other_value || show(value) != show(other_value)) side.text = show(value);
  } else if (const auto cores = true_cores(device);
             field.key == "cuda_cores" && present(value) && cores && cores != device.cuda_cores) {
    side.text += formatted(" (truly {})", *cores);
  }
  return side;
}

}  // namespace

std::vector<DevicePair> match_devices(std::span<const Device> left, std::span<const Device> right) {
  std::vector<DevicePair> pairs;
  const auto in_place = [](const Device& a, const Device& b) {
    return (a.uuid == b.uuid || a.uuid.empty() || b.uuid.empty()) && (same_pci_address(a, b) || !a.pci_bus) &&
           unlikeness(a, b) == 0;
  };
  if (left.size() == right.size() && (left.size() == 1 || std::ranges::equal(left, right, in_place))) {
    for (std::size_t index = 0; index < left.size(); ++index) pairs.push_back({&left[index], &right[index]});
    return pairs;
  }

  // No part of the order depends on which side is which, so swapping the sides mirrors the result.
  struct Candidate {
    std::tuple<bool, std::size_t, bool, bool, bool, std::size_t, std::size_t> cost;
    std::size_t left;
    std::size_t right;
    auto operator<=>(const Candidate&) const = default;
  };
  std::vector<Candidate> candidates;
  for (std::size_t l = 0; l < left.size(); ++l) {
    for (std::size_t r = 0; r < right.size(); ++r) {
      const Device& a = left[l];
      const Device& b = right[r];
      const bool is_same_card =
          !a.uuid.empty() && a.uuid == b.uuid && a.name == b.name;  // People mask UUIDs.
      candidates.push_back({{!is_same_card, unlikeness(a, b), a.uuid != b.uuid, !same_pci_address(a, b),
                             a.index != b.index, apart(l, r), l + r},
                            l,
                            r});
    }
  }
  std::ranges::sort(candidates);

  for (const Device& device : left) pairs.push_back({&device, nullptr});
  std::vector<bool> taken(right.size());
  for (const auto& [cost, l, r] : candidates) {
    if (pairs[l].right != nullptr || taken[r]) continue;
    pairs[l].right = &right[r];
    taken[r] = true;
  }
  for (std::size_t r = 0; r < right.size(); ++r) {
    if (!taken[r]) pairs.push_back({nullptr, &right[r]});
  }
  return pairs;
}

void name_unmatched(std::span<const DevicePair> pairs, Difference& difference) {
  constexpr std::size_t most_named = 7;  // All but one of a node's eight.
  const auto is_matched = [](const DevicePair& pair) {
    return pair.left != nullptr && pair.right != nullptr;
  };
  std::vector<std::string> names;
  for (const DevicePair& lone : pairs) {
    if (is_matched(lone)) continue;
    const Device& device = lone.left != nullptr ? *lone.left : *lone.right;
    // Among twins that sit elsewhere on the other side, any could be the one.
    const bool is_known = std::ranges::all_of(pairs, [&](const DevicePair& pair) {
      return !is_matched(pair) || !same_model(pair.left->name, device.name) ||
             same_pci_address(*pair.left, *pair.right) ||
             (!pair.left->uuid.empty() && pair.left->uuid == pair.right->uuid);
    });
    const std::string model = display_models({&device, 1});
    names.push_back(is_known ? formatted("{} ({})", display_gpu(device), model) : "one " + model);
    difference.device = is_known && names.size() == 1 ? device.index : std::nullopt;
    difference.pci_address = difference.device ? pci_address(device) : "";
  }
  if (!names.empty() && names.size() <= most_named)
    difference.meaning = "no counterpart for " + joined(names, ", ");
}

void compare_devices(const Device& left, const Device& right, DifferenceCollector& collector) {
  std::string address;  // Most GPUs have no difference that needs it.
  judge_all(left, right, [&](const Field<Device>& field, Judgment judgment) {
    const bool is_wider =
        (field.key == "pcie_lanes" || field.key == "active_nvlinks") && judgment.outcome == configuration &&
        value_as<std::uint64_t>(field.get(right)) > value_as<std::uint64_t>(field.get(left));
    if (is_wider && collector.options().only_slower) judgment = {tolerated, "a wider link is not a fault"};
    collector.enter(field.key, field.difference_class, judgment, [&] {
      if (address.empty()) address = pci_address(right.index ? right : left);
      Difference difference{.title = std::string(field.title),
                            .left = device_side(field, left, right),
                            .right = device_side(field, right, left),
                            .device = right.index ? right.index : left.index,
                            .pci_address = address};
      if (&field == memory && judgment.outcome == tolerated) {
        const auto gap = apart(any_memory_bytes(left).value_or(0), any_memory_bytes(right).value_or(0));
        difference.meaning = formatted("{} apart: {}", display_bytes(gap), judgment.reason);
      }
      return difference;
    });
  });
}

}  // namespace gpureport
