
#include <iterator>

#include "compare/bandwidth.hpp"
#include "compare/facts.hpp"
#include "compare/flaws.hpp"
#include "compare/groups.hpp"
#include "compare/links.hpp"
#include "compare/peers.hpp"
#include "compare/reasons.hpp"
#include "record/display.hpp"
#include "record/fields.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

using enum DifferenceClass;

Judgment judge(const Value& left, const Value& right, DifferenceClass nature) {
  return {left == right ? equal : present(left) && present(right) ? nature : not_compared};
}

Value result_of(const Machine& machine) {
  if (machine.failed_run() != nullptr) return name_of(Result::fail);
  // A run that got as far as a device or a figure did not fail at its start, as the failed ones do.
  const bool passed = std::ranges::any_of(machine.reports(), [](const Machine::Part& run) {
    return !run->transfers.empty() || (lists_gpus(*run) && (run->result || !run->devices.empty()));
  });
  return passed ? Value(name_of(Result::pass)) : Value();
}

void compare_results(const Machine& left, const Machine& right, DifferenceCollector& collector) {
  const Report* const a = left.failed_run();
  const Report* const b = right.failed_run();
  if (a == nullptr && b == nullptr) return;  // That neither failed is no fact to pass a comparison on.
  if (a == nullptr || b == nullptr) {
    collector.enter("result", configuration, judge(result_of(left), result_of(right), configuration), [&] {
      return Difference{.title = "Result",
                        .left = side_of(result_of(left)),
                        .right = side_of(result_of(right)),
                        .meaning = failure_text(a != nullptr ? *a : *b)};
    });
    return;
  }
  const std::string left_cause = failure_cause(*a);
  const std::string right_cause = failure_cause(*b);
  collector.enter(
      "error", configuration, judge(to_value(left_cause), to_value(right_cause), configuration), [&] {
        return Difference{
            .title = "Error", .left = side_of(failure_text(*a)), .right = side_of(failure_text(*b))};
      });
}

/// A side that states no count still differs if it shows more GPUs than the other has.
void count_shown_if_more(Value& count, const Value& other, std::span<const DevicePair> pairs,
                         const Device* DevicePair::* side) {
  const auto shown = static_cast<std::uint64_t>(
      std::ranges::count_if(pairs, [&](const DevicePair& pair) { return pair.*side != nullptr; }));
  if (!present(count) && shown > value_as<std::uint64_t>(other).value_or(shown)) count = shown;
}

void compare_report_fields(const Machine& left, const Machine& right, std::span<const DevicePair> pairs,
                           DifferenceCollector& collector) {
  for (const Field<Report>& field : report_fields) {
    Value a = field.get(left.summary());
    Value b = field.get(right.summary());
    if (field.key == "device_count") {
      count_shown_if_more(a, b, pairs, &DevicePair::left);
      count_shown_if_more(b, a, pairs, &DevicePair::right);
    }
    if (field.key == "result" || (!present(a) && !present(b))) continue;
    collector.enter(field.key, field.difference_class, judge(a, b, field.difference_class), [&] {
      Difference difference{
          .title = std::string(field.title), .left = side_of(a, field.unit), .right = side_of(b, field.unit)};
      if (field.key == "device_count" && a != b) name_unmatched(pairs, difference);
      return difference;
    });
  }
}

/// Whether the GPU is missing or only not shown is for the counts to say.
void note_unmatched(const DevicePair& pair, DifferenceCollector& collector) {
  const Device& device = pair.left != nullptr ? *pair.left : *pair.right;
  collector.enter("name", hardware, {not_compared, "only one side shows this GPU"}, [&] {
    Difference difference{.title = "GPU", .device = device.index, .pci_address = pci_address(device)};
    (pair.left != nullptr ? difference.left : difference.right) = side_of(display_models({&device, 1}));
    return difference;
  });
}

/// To NVML, a GPU whose NVLinks are all down may be like one that never had any.
void compare_gpus(const DevicePair& pair, bool are_live, DifferenceCollector& collector) {
  const bool asked_nvml = are_live && !pair.left->vbios_version.empty() && !pair.right->vbios_version.empty();
  if (!asked_nvml || pair.left->active_nvlinks.has_value() == pair.right->active_nvlinks.has_value())
    return compare_devices(*pair.left, *pair.right, collector);
  std::array gpus{*pair.left, *pair.right};
  for (Device& gpu : gpus) gpu.active_nvlinks = gpu.active_nvlinks.value_or(0);
  compare_devices(gpus.front(), gpus.back(), collector);
}

bool lacks_gpus_beside(const Machine& machine, const Machine& other) {
  return machine.devices().empty() && !has_report(machine, Subject::measurement) &&
         (!other.devices().empty() || health_of(machine) == Health::cut_off);
}

}  // namespace

Comparison compare_facts(const Machine& left, const Machine& right, const CompareOptions& options,
                         std::size_t most_listed) {
  options.check();
  const auto pairs = match_devices(left.devices(), right.devices());

  DifferenceCollector collector(options, most_listed);
  compare_results(left, right, collector);
  compare_report_fields(left, right, pairs, collector);
  for (const DevicePair& pair : pairs) {
    if (pair.left != nullptr && pair.right != nullptr) {
      compare_gpus(pair, is_live(left.summary()) && is_live(right.summary()), collector);
    } else {
      note_unmatched(pair, collector);
    }
  }
  compare_peer_access(left.summary().peer_access, right.summary().peer_access, pairs, collector);
  compare_links(left.summary().links, right, collector);
  compare_bandwidth(series_of(left), series_of(right), pairs, collector);
  Comparison comparison = std::move(collector).finish();
  add_addresses(comparison.differences, right);
  add_likely_reasons(comparison);
  return comparison;
}

Comparison compare(const Machine& left, const Machine& right, const CompareOptions& options) {
  Comparison comparison = compare_facts(left, right, options);
  if (left.failed_run() != nullptr || right.failed_run() != nullptr) return comparison;
  if (auto shorter = shorter_gpu_list(left, right, options)) {
    std::erase_if(comparison.differences, [](const Difference& one) { return one.field == "device_count"; });
    comparison.differences.insert(comparison.differences.begin(), std::move(*shorter));
    ++comparison.compared;
  }
  std::vector<Difference> flaws = flaws_of_one_side(left, right, flaws_in_reports, options);
  const Nodes nodes = !left.host.empty() && left.host == right.host ? Nodes::one : Nodes::maybe_two;
  flaws.append_range(new_ecc_errors(left, right, nodes, options));
  comparison.compared += flaws.size();
  std::vector<Difference>& all = comparison.differences;
  all.insert(std::ranges::upper_bound(all, configuration, {}, &Difference::difference_class), flaws.begin(),
             flaws.end());
  // Equal versions are no facts to pass a comparison on, where the GPUs could not be compared.
  if (!comparison.differs() && (lacks_gpus_beside(left, right) || lacks_gpus_beside(right, left)))
    comparison.compared = 0;
  return comparison;
}

}  // namespace gpureport
