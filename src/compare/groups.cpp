#include "compare/groups.hpp"

#include <unordered_map>

#include "compare/facts.hpp"
#include "compare/ledger.hpp"
#include "record/facts.hpp"
#include "record/fields.hpp"

namespace gpureport {
namespace {

/// Hashes that are equal for machines that say the same, apart from where things sit.
struct Signature {
  std::uint64_t kind = 0;  ///< Of all but the memory, which differs a little from driver to driver.
  std::uint64_t memory = 0;
};

template <class Table>
auto fields_that_count(const Table& table, const CompareOptions& options) {
  std::vector<const typename Table::value_type*> fields;
  for (const auto& field : table) {
    if (counts_by_default(field.difference_class) && !is_ignored(options, field.key, field.difference_class))
      fields.push_back(&field);
  }
  return fields;
}

class Signer {
 public:
  explicit Signer(const CompareOptions& options)
      : of_report_(fields_that_count(report_fields, options)),
        of_device_(fields_that_count(device_fields, options)) {}

  Signature operator()(const Machine& machine) const {
    const Report* const failed = machine.failed_run();
    Signature signature{combine(static_cast<std::uint64_t>(health_of(machine)),
                                failed != nullptr ? hash_of(failure_cause(*failed)) : 0)};
    for (const auto* field : of_report_)
      signature.kind = combine(signature.kind, hash_of(fact_of(machine, *field)));
    for (const Device& device : machine.devices()) {
      for (const auto* field : of_device_) {
        std::uint64_t& hash = field->key.starts_with("global_memory") ? signature.memory : signature.kind;
        hash = combine(hash, hash_of(field->get(device)));
      }
    }
    if (machine.query) {
      for (const PeerAccess& peer : machine.query->peer_access)
        signature.kind = combine(signature.kind, peer.supported ? peer.from + 1 : 0);
    }
    return signature;
  }

 private:
  std::vector<const Field<Report>*> of_report_;
  std::vector<const Field<Device>*> of_device_;
};

/// Machines with one signature, which need no comparison.
struct Twins {
  std::uint64_t kind;
  std::vector<std::size_t> members;
};

/// The commonest kinds first, so that they found the first groups.
std::vector<Twins> twins_among(std::span<const Machine> machines, const CompareOptions& options) {
  const Signer sign(options);
  std::vector<Twins> twins;
  std::unordered_map<std::uint64_t, std::size_t> by_signature;
  std::unordered_map<std::uint64_t, std::size_t> kind_sizes;
  for (std::size_t index = 0; index < machines.size(); ++index) {
    const Signature signature = sign(machines[index]);
    const auto [entry, is_new] =
        by_signature.try_emplace(combine(signature.kind, signature.memory), twins.size());
    (is_new ? twins.emplace_back(Twins{signature.kind}) : twins[entry->second]).members.push_back(index);
    ++kind_sizes[signature.kind];
  }
  std::ranges::stable_sort(twins, std::greater(), [&](const Twins& set) {
    return std::pair(kind_sizes[set.kind], set.members.size());
  });
  return twins;
}

bool can_join(const Group& group, const Machine& newcomer, std::span<const Machine> machines,
              const CompareOptions& options) {
  if (health_of(machines[group.leaders.front()]) != health_of(newcomer)) return false;
  std::size_t compared = 0;
  const auto is_alike = [&](std::size_t leader) {
    const Comparison comparison = compare(machines[leader], newcomer, options);
    compared += comparison.compared;
    return !comparison.differs();
  };
  return std::ranges::all_of(group.leaders, is_alike) && compared != 0;
}

}  // namespace

Health health_of(const Machine& machine) {
  if (machine.failed_run() != nullptr) return Health::failed;
  if (machine.cut_off) return Health::cut_off;
  const bool shows_gpu = !machine.bandwidth.empty() || (machine.query && !machine.query->devices.empty() &&
                                                        machine.query->device_count != 0U);
  return shows_gpu ? Health::healthy : Health::no_gpu;
}

std::vector<Group> group_alike(std::span<const Machine> machines, const CompareOptions& options) {
  // Each set of twins is held against a few groups only: the first ones, and those of its own kind.
  constexpr std::size_t few = 4;
  std::vector<Group> groups;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> groups_by_kind;
  for (const Twins& twins : twins_among(machines, options)) {
    std::vector<std::size_t>& of_its_kind = groups_by_kind[twins.kind];
    std::vector<std::size_t> candidates = of_its_kind;
    for (std::size_t first = 0; first < std::min(groups.size(), few); ++first) {
      if (std::ranges::count(candidates, first) == 0) candidates.push_back(first);
    }
    const std::size_t newcomer = twins.members.front();
    const auto found = std::ranges::find_if(candidates, [&](std::size_t known) {
      return can_join(groups[known], machines[newcomer], machines, options);
    });
    const std::size_t home = found != candidates.end() ? *found : groups.size();
    Group& group = home < groups.size() ? groups[home] : groups.emplace_back();
    if (std::ranges::count(of_its_kind, home) == 0) {
      if (group.leaders.size() < few) group.leaders.push_back(newcomer);
      if (of_its_kind.size() < few) of_its_kind.push_back(home);
    }
    group.members.insert(group.members.end(), twins.members.begin(), twins.members.end());
  }
  std::ranges::stable_sort(groups, std::greater(), [&](const Group& group) {
    return std::pair(health_of(machines[group.leaders.front()]) == Health::healthy, group.members.size());
  });
  return groups;
}

}  // namespace gpureport
