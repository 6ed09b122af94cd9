#include "compare/node_types.hpp"

#include <algorithm>
#include <map>

#include "record/architectures.hpp"

namespace gpureport {
namespace {

/// Nodes with seven GPUs, or three, have lost one if others have eight or four, however many they are.
void put_whole_nodes_first(std::vector<const Group*>& groups, std::span<const Machine> machines) {
  const auto gpus_of = [&](const Group* group) {
    return machines[group->representatives.front()].devices().size();
  };
  if (groups.empty() || gpus_of(groups.front()) % 4 != 3) return;
  const auto whole = std::ranges::find(groups, gpus_of(groups.front()) + 1, gpus_of);
  if (whole != groups.end()) std::rotate(groups.begin(), whole, whole + 1);
}

}  // namespace

Models models_in(const Machine& machine) {
  Models models;
  for (const Device& device : machine.devices()) {
    if (!device.name.empty()) models.insert(model_key(device.name));
  }
  return models;
}

NodeTypes node_types_of(std::span<const Group> groups, std::span<const Machine> machines) {
  struct Type {
    std::size_t machines = 0;
    std::vector<const Group*> healthy_groups;  ///< The largest first.
  };
  std::map<Models, Type> types;
  std::vector<const Type*> type_of_group;
  for (const Group& group : groups) {
    const Machine& first = machines[group.representatives.front()];
    const Models models = models_in(first);
    Type& type = types[models];
    type.machines += models.empty() ? 0 : group.members.size();
    if (health_of(first) == Health::healthy) type.healthy_groups.push_back(&group);
    type_of_group.push_back(&type);
  }
  for (auto& [models, type] : types) put_whole_nodes_first(type.healthy_groups, machines);
  const auto is_shared = [](const Type& type) { return type.machines > 1 && !type.healthy_groups.empty(); };

  NodeTypes result;
  const auto first_shared =
      std::ranges::find_if(type_of_group, [&](const Type* type) { return is_shared(*type); });
  const bool any_healthy = !groups.empty() && !type_of_group.front()->healthy_groups.empty();
  const Group* const largest = first_shared != type_of_group.end() ? (*first_shared)->healthy_groups.front()
                               : any_healthy                       ? groups.data()
                                                                   : nullptr;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Type& type = *type_of_group[index];
    const Group* const usual =
        result.usual.emplace_back(is_shared(type) ? type.healthy_groups.front() : largest);
    const bool is_rival = usual != &groups[index] &&
                          health_of(machines[groups[index].representatives.front()]) == Health::healthy &&
                          (is_shared(type) || first_shared == type_of_group.end());
    result.has_tie = result.has_tie || (is_rival && usual->members.size() == groups[index].members.size());
  }
  result.count = static_cast<std::size_t>(
      std::ranges::count_if(types, [&](const auto& entry) { return is_shared(entry.second); }));
  return result;
}

}  // namespace gpureport
