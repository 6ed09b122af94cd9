#include "gpureport/fleet.hpp"

#include <numeric>
#include <unordered_map>

#include "compare/bandwidth.hpp"
#include "compare/facts.hpp"
#include "compare/typical_speeds.hpp"
#include "record/facts.hpp"
#include "record/fields.hpp"

namespace gpureport {
namespace {

using Group = std::vector<std::size_t>;

Difference flaw(std::string field, std::string title, std::string meaning) {
  return {.field = std::move(field),
          .title = std::move(title),
          .difference_class = DifferenceClass::configuration,
          .counts = true,
          .left = {false, "No"},
          .right = {true, "Yes"},
          .meaning = std::move(meaning)};
}

bool shows_no_gpu(const Machine& machine) {
  return machine.bandwidth.empty() && (!machine.query || machine.query->devices.empty());
}

/// What is wrong with a machine whatever the others are like.
std::vector<Difference> flaws_of(const Machine& machine) {
  if (const Report* run = machine.failed_run()) return {failed_instead(failure_text(*run))};
  if (machine.cut_off) return {flaw("truncated", "Cut off", "the run ends before its report does")};
  if (shows_no_gpu(machine)) return {flaw("devices", "No GPU", "its output shows no GPU")};
  return {};
}

/// Equal for machines that say the same, apart from where things sit and, if asked, from their memory.
std::uint64_t signature_of(const Machine& machine, bool with_memory, const CompareOptions& options) {
  const auto matters = [&](const auto& field) {
    return counts_by_default(field.difference_class) &&
           !is_ignored(options, field.key, field.difference_class) &&
           (with_memory || !field.key.starts_with("global_memory"));
  };
  const Report* const failed = machine.failed_run();
  std::uint64_t signature =
      combine(machine.cut_off ? 1 : 0, failed != nullptr ? hash_of(failure_cause(*failed)) : 0);
  for (const auto& field : report_fields) {
    if (matters(field)) signature = combine(signature, hash_of(fact_of(machine, field)));
  }
  for (const Device& device : machine.devices()) {
    for (const auto& field : device_fields) {
      if (matters(field)) signature = combine(signature, hash_of(field.get(device)));
    }
  }
  if (machine.query) {
    for (const PeerAccess& peer : machine.query->peer_access)
      signature = combine(signature, peer.supported ? peer.from + 1 : 0);
  }
  return signature;
}

std::vector<Difference> counting(Comparison comparison) {
  std::erase_if(comparison.differences, [](const Difference& difference) { return !difference.counts; });
  return std::move(comparison.differences);
}

class Survey {
 public:
  Survey(std::span<const Machine> machines, const CompareOptions& options)
      : machines_(machines), options_(options), apart_from_speed_(options) {
    options_.only_slower = true;
    apart_from_speed_.ignore.emplace_back(name_of(DifferenceClass::performance));
    for (const Machine& machine : machines) flaws_.push_back(flaws_of(machine));
  }

  Fleet judge(const Machine* baseline) && {
    Fleet fleet{group()};
    const bool has_majority = !fleet.groups.empty() && is_healthy(fleet.groups.front());
    std::vector<std::vector<Difference>> found = std::move(flaws_);
    if (baseline == nullptr) add_slow_links(found);
    for (const Group& group : fleet.groups) {
      for (const std::size_t index : group) {
        const Machine& machine = machines_[index];
        if (machine.failed_run() != nullptr || shows_no_gpu(machine)) continue;
        if (baseline != nullptr) {
          add_differences(*baseline, machine, options_, found[index]);
        } else if (has_majority && &group != &fleet.groups.front()) {
          add_differences(machines_[fleet.groups.front().front()], machine, apart_from_speed_, found[index]);
        }
      }
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
      if (!found[index].empty()) fleet.outliers.push_back({index, std::move(found[index])});
    }
    return fleet;
  }

 private:
  [[nodiscard]] bool is_healthy(const Group& group) const { return flaws_[group.front()].empty(); }

  static void add_differences(const Machine& expected, const Machine& machine, const CompareOptions& options,
                              std::vector<Difference>& found) {
    Comparison comparison = compare(expected, machine, options);
    if (comparison.compared == 0 && found.empty())
      found.push_back(flaw("compared", "Not comparable", "it has no fact in common with the others"));
    std::ranges::move(counting(std::move(comparison)), std::back_inserter(found));
  }

  void add_slow_links(std::vector<std::vector<Difference>>& found) const {
    std::vector<std::vector<Series>> series;
    TypicalSpeeds typical;
    for (const Machine& machine : machines_) {
      for (const Series& one : series.emplace_back(series_of(machine))) typical.add(one);
    }
    typical.settle();
    for (std::size_t index = 0; index < series.size(); ++index) {
      Ledger ledger(options_);
      for (const Series& one : series[index]) {
        const Series expected = typical.typical_of(one);
        if (!expected.points.empty()) compare_bandwidth({&expected, 1}, {&one, 1}, {}, ledger);
      }
      std::ranges::move(counting(std::move(ledger).finish()), std::back_inserter(found[index]));
    }
  }

  [[nodiscard]] bool can_stand_for(std::size_t leader, std::size_t other) const {
    const auto flaw_field = [&](std::size_t index) {
      return flaws_[index].empty() ? "" : flaws_[index].front().field;
    };
    if (flaw_field(leader) != flaw_field(other)) return false;
    const Comparison comparison = compare(machines_[leader], machines_[other], apart_from_speed_);
    return comparison.compared != 0 && !comparison.differs();
  }

  /// Machines with one signature need no comparison. Each such set is then held against a few groups only,
  /// the commonest kinds first, which keeps the work linear even if no two machines are alike.
  [[nodiscard]] std::vector<Group> group() const {
    constexpr std::size_t groups_tried = 4;
    std::vector<Group> twins;
    std::vector<std::uint64_t> kinds;
    std::unordered_map<std::uint64_t, std::size_t> twins_by_signature;
    std::unordered_map<std::uint64_t, std::size_t> kind_sizes;
    for (std::size_t index = 0; index < machines_.size(); ++index) {
      const auto [entry, is_new] =
          twins_by_signature.try_emplace(signature_of(machines_[index], true, options_), twins.size());
      if (is_new) {
        twins.emplace_back();
        kinds.push_back(signature_of(machines_[index], false, options_));
      }
      twins[entry->second].push_back(index);
      ++kind_sizes[kinds[entry->second]];
    }
    std::vector<std::size_t> order(twins.size());
    std::iota(order.begin(), order.end(), 0);
    // A machine with only bandwidth says too little to stand for others.
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t set) {
      return std::tuple(machines_[twins[set].front()].query != nullptr, kind_sizes[kinds[set]],
                        twins[set].size());
    });

    std::vector<Group> groups;
    std::unordered_map<std::uint64_t, Group> groups_by_kind;
    for (const std::size_t set : order) {
      Group& of_its_kind = groups_by_kind[kinds[set]];
      Group candidates = of_its_kind;
      for (std::size_t first = 0; first < std::min(groups.size(), groups_tried); ++first) {
        if (std::ranges::count(candidates, first) == 0) candidates.push_back(first);
      }
      const auto home = std::ranges::find_if(candidates, [&](std::size_t known) {
        return can_stand_for(groups[known].front(), twins[set].front());
      });
      if (home == candidates.end() && of_its_kind.size() < groups_tried) of_its_kind.push_back(groups.size());
      Group& members = home != candidates.end() ? groups[*home] : groups.emplace_back();
      members.insert(members.end(), twins[set].begin(), twins[set].end());
    }
    std::ranges::stable_sort(groups, std::greater(), [&](const Group& members) {
      return std::pair(is_healthy(members), members.size());
    });
    return groups;
  }

  std::span<const Machine> machines_;
  CompareOptions options_;
  CompareOptions apart_from_speed_;
  std::vector<std::vector<Difference>> flaws_;
};

}  // namespace

Fleet survey(std::span<const Machine> machines, const Machine* baseline, const CompareOptions& options) {
  options.check();
  return Survey(machines, options).judge(baseline);
}

}  // namespace gpureport
