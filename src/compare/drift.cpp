#include "gpureport/drift.hpp"

#include <map>
#include <set>

#include "compare/coverage.hpp"
#include "compare/devices.hpp"
#include "compare/facts.hpp"
#include "compare/flaws.hpp"
#include "compare/groups.hpp"
#include "compare/node_names.hpp"
#include "record/display.hpp"

namespace gpureport {
namespace {

struct NamedNode {
  std::string name;
  const Machine* machine;
};

/// Of a host's several machines the last counts. A domain is left out of the key unless it tells hosts apart.
std::map<std::string, NamedNode> nodes_by_key(std::span<const Machine> machines) {
  const std::vector<std::string> labels = names_of(machines);
  const std::vector<std::string> names = node_names_of(machines);
  std::map<std::string, std::set<std::string_view>> by_short_name;
  for (const std::string& name : names) by_short_name[short_host(name)].insert(name);
  std::map<std::string, NamedNode> nodes;
  for (std::size_t index = 0; index < machines.size(); ++index) {
    const std::string& name = names[index].empty() ? labels[index] : names[index];
    const bool needs_domain = names[index].empty() || by_short_name[short_host(name)].size() > 1;
    nodes[needs_domain ? name : short_host(name)] = {name, &machines[index]};
  }
  return nodes;
}

/// Between two machines another UUID means nothing. On one node it is another card.
void add_replaced_gpus(const Machine& earlier, const Machine& later, std::vector<Difference>& found) {
  for (const auto& [old_gpu, gpu] : match_devices(earlier.devices(), later.devices())) {
    if (old_gpu == nullptr || gpu == nullptr || !old_gpu->uuid.starts_with("GPU") ||
        !gpu->uuid.starts_with("GPU") || std::ranges::contains(earlier.devices(), gpu->uuid, &Device::uuid))
      continue;
    found.push_back({.field = "uuid",
                     .title = "Card",
                     .difference_class = DifferenceClass::hardware,
                     .counts = true,
                     .left = {old_gpu->uuid, "the old one"},
                     .right = {gpu->uuid, "another"},
                     .device = gpu->index,
                     .meaning = pci_address(*old_gpu) == pci_address(*gpu)
                                    ? ""
                                    : display_gpu(*old_gpu) + " is gone, and this one was not there before",
                     .pci_address = pci_address(*gpu)});
  }
}

std::vector<Difference> changes_between(const Machine& earlier, const Machine& later,
                                        const CompareOptions& options) {
  std::vector<Difference> changes = flaws_of_one_side(earlier, later, flaws_of_node, options);
  if (!shows_gpus(later)) std::erase_if(changes, is_repaired);  // Its old flaws may be only out of sight.
  changes.append_range(new_ecc_errors(earlier, later, Nodes::one, options));
  const Comparison comparison = compare_facts(earlier, later, options);
  std::ranges::copy_if(comparison.differences, std::back_inserter(changes),
                       [](const Difference& change) { return change.field != "result"; });
  if (!shows_gpus(earlier) || !shows_gpus(later)) return changes;
  if (auto shorter = shorter_gpu_list(earlier, later, options)) changes.push_back(std::move(*shorter));
  if (!is_ignored(options, "uuid", DifferenceClass::hardware)) add_replaced_gpus(earlier, later, changes);
  if (comparison.compared == 0 && changes.empty()) changes.push_back(nothing_in_common());
  if (later.devices().size() == earlier.devices().size())
    Coverage(later, series_of(later), options)
        .add_gaps(Coverage(earlier, series_of(earlier), options), changes);
  return changes;
}

}  // namespace

bool are_one_fleet(std::span<const Machine> earlier, std::span<const Machine> later) {
  const auto keys_of = [](std::span<const Machine> machines) {
    std::set<std::string> keys;
    for (const std::string& name : node_names_of(machines)) keys.insert(short_host(name));
    keys.erase("");
    return keys;
  };
  const std::set<std::string> before = keys_of(earlier);
  const std::set<std::string> now = keys_of(later);
  return std::max(before.size(), now.size()) > 1 &&
         std::ranges::any_of(now, [&](const std::string& key) { return before.contains(key); });
}

Drift drift(std::span<const Machine> earlier, std::span<const Machine> later, const CompareOptions& options) {
  options.check();
  CompareOptions counting = options;
  counting.listing = Listing::counting;
  Drift result;
  std::map<std::string, NamedNode> old_nodes = nodes_by_key(earlier);
  for (const auto& [key, node] : nodes_by_key(later)) {
    const auto old_node = old_nodes.extract(key);
    std::vector<Difference> changes;
    if (old_node) changes = changes_between(*old_node.mapped().machine, *node.machine, counting);
    const auto is_new_fault = [](const Difference& change) {
      return change.is_fault && !is_repaired(change);
    };
    if (std::ranges::none_of(changes, is_new_fault) && !flaws_of_node(*node.machine).empty())
      result.unhealthy.push_back(node.name);
    if (!changes.empty()) {
      result.changed.push_back({node.name, std::move(changes)});
    } else {
      (old_node ? result.unchanged : result.added).push_back(node.name);
    }
  }
  for (const auto& [key, node] : old_nodes) result.gone.push_back(node.name);
  return result;
}

}  // namespace gpureport
