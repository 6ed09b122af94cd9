
#include <map>
#include <set>
#include <unordered_map>

#include "compare/origins.hpp"
#include "explain/loops.hpp"
#include "explain/rules.hpp"
#include "explain/setup.hpp"
#include "record/display.hpp"
#include "record/fields.hpp"
#include "support/ascii.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/hash_index.hpp"

namespace gpureport {
namespace {

Observations observe(const Machine& machine) {
  constexpr std::size_t usual_observations = 8;
  Observations found;
  found.reserve(usual_observations);
  const Setup setup(machine);
  explain_failures(machine, setup, found);
  explain_symptoms(machine, setup, found);
  explain_health(machine, found);
  explain_versions(machine, setup, found);
  explain_torch(machine, setup, found);
  diagnose(setup, found);
  explain_wrong_numbers(machine.summary(), found);
  explain_settings(machine, setup, found);
  explain_bandwidth(machine, found);
  explain_verdict(machine, setup, found);
  return found;
}

/// The last line of each file and host at which a GPU is seen at work.
class PassingRuns {
 public:
  explicit PassingRuns(std::span<const Machine> machines) {
    std::set<std::pair<const Report*, std::string_view>>
        seen;  // A machine has a measurement once for each run.
    for (const Machine& machine : machines) {
      for (const Machine::Part& report : machine.reports()) {
        if (!seen.emplace(report.get(), machine.host).second) continue;
        // An excerpt will do: deviceQuery prints a GPU only once CUDA has started.
        const bool opened_gpu = subject_of(*report) == Subject::inventory && !report->devices.empty();
        if (report->result == Result::fail || report->error || (!opened_gpu && report->transfers.empty()))
          continue;
        for (const Source& place : report->sources) {
          std::uint64_t& last = last_lines_[{place.file.str(), machine.host}];
          last = std::max(last, place.first_line);
        }
      }
    }
  }

  /// It gives no all-clear: the run may be another program's, or another machine's.
  void tell_of_later_one(const Machine& machine, Observation& seen) const {
    if (seen.meaning == nullptr && seen.code != "run_failed") return;
    std::uint64_t line = 0;
    for (const Report* report : seen.reports) {
      if (report->sources.empty()) return;
      const auto last = last_lines_.find({report->sources.back().file.str(), machine.host});
      if (last == last_lines_.end() || last->second <= report->sources.back().last_line) return;
      line = last->second;
    }
    seen.message +=
        " A later run reached the GPU, so this may already be fixed, or may not affect every program.";
    seen.evidence.emplace_back(formatted("line {}: a run that reached the GPU", line),
                               place_at(*seen.reports.back(), line));
    // These would have stopped that run too.
    const auto cause = seen.causes.decided();
    const bool stops_all = !cause || cause == Cause::driver_mismatch || cause == Cause::driver_not_loaded ||
                           cause == Cause::fabric_manager;
    if (seen.symptom != nullptr && stops_all) seen.severity = Severity::warning;
  }

 private:
  std::map<std::pair<std::string_view, std::string_view>, std::uint64_t> last_lines_;
};

Finding finding_from(Observation& seen) {
  Finding finding{std::string(seen.code), seen.severity, std::move(seen.message), std::move(seen.advice)};
  finding.cause = seen.causes.decided();
  if (!finding.cause) finding.candidates.assign(seen.causes.all().begin(), seen.causes.all().end());
  return finding;
}

std::uint64_t hash_in_finding(const Finding::Gpu& gpu, std::size_t finding) {
  return combine(
      combine(combine(hash_of_text(gpu.name), hash_of_text(gpu.pci_address)), gpu.index.value_or(UINT32_MAX)),
      finding);
}

/// A finding's lists grow by machine, so what is already there is among their last entries.
template <class Item>
bool add_once(std::vector<Item>& items, const Item& item) {
  constexpr std::ptrdiff_t recent = 16;
  const bool is_new =
      std::find(items.end() - std::min(recent, std::ssize(items)), items.end(), item) == items.end();
  if (is_new) items.push_back(item);
  return is_new;
}

}  // namespace

std::string Evidence::text() const {
  if (report == nullptr) return words;
  if (gpu == nullptr) {
    const Field<Report>& field = *find_field(report_fields, key);
    return formatted("{}: {}", field.title, display(field.get(*report), field.unit));
  }
  const Field<Device>& field = *find_field(device_fields, key);
  const std::string which =
      report->devices.size() > 1 && gpu->index ? formatted(" of GPU {}", *gpu->index) : "";
  return formatted("{}{}: {}", field.title, which, display(field.get(*gpu), field.unit));
}

Evidence evidence(const Report& query, const Device& device, std::string_view key) {
  return {query, key, &device};
}

Evidence evidence(const Report& report, std::string_view key) { return {report, key, nullptr}; }

Evidence evidence(const Report& report, const Symptom& symptom) {
  return {display(symptom), place_at(report, symptom.line)};
}

Evidence evidence(const Report& report, const Note& note) {
  return {formatted("line {}: {}", note.line, note.message), place_at(report, note.line)};
}

Finding::Gpu named_gpu(const Device& device) { return {device.index, device.name, pci_address(device)}; }

std::string subject(const Device& device) { return device.name.empty() ? "The GPU" : device.name; }

std::string sentence(std::string_view text) {
  std::string result(text);
  if (!result.empty() && is_lower(result.front()) && !result.starts_with("nv") && !result.starts_with("cu") &&
      !result.starts_with("libcuda"))
    result.front() = static_cast<char>(result.front() - 'a' + 'A');
  return result.ends_with('.') ? result : result + '.';
}

std::vector<Finding> explain(std::span<const Machine> machines) {
  constexpr std::size_t most_evidence = 16;
  constexpr std::size_t most_gpus = 128;
  const PassingRuns passing_runs(machines);
  std::vector<Finding> findings;
  std::unordered_map<std::string, std::size_t> by_wording;
  std::string wording;
  HashIndex named;  // Each finding's GPUs.
  Loops loops(machines);
  for (const Machine& machine : machines) {
    for (Observation& seen : loops.observe(machine, observe)) {
      passing_runs.tell_of_later_one(machine, seen);
      wording.assign(1, static_cast<char>(seen.severity))
          .append(seen.message)
          .append(1, '\0')
          .append(seen.advice);
      const auto [entry, is_new] = by_wording.try_emplace(wording, findings.size());
      if (is_new) findings.push_back(finding_from(seen));
      Finding& finding = findings[entry->second];
      for (const Evidence& fact : seen.evidence) {
        if (finding.evidence.size() < most_evidence && add_once(finding.evidence, fact.text()))
          finding.places.push_back(fact.key.empty() ? fact.place : place_of(machine, fact.key, fact.gpu));
      }
      for (std::set<const Report*> cited; const Report* report : seen.reports) {
        if (!report->sources.empty() && cited.insert(report).second)
          add_once(finding.sources, report->best_source());
      }
      if (seen.gpu && finding.gpus.size() < most_gpus && named.add(hash_in_finding(*seen.gpu, entry->second)))
        finding.gpus.push_back(*std::move(seen.gpu));
      if (!machine.host.empty()) add_once(finding.hosts, machine.host);
    }
  }
  // What keeps the answer open comes before the warnings.
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.severity != Severity::problem,
                      finding.code != cannot_tell_code && !finding.cause && finding.candidates.empty(),
                      finding.severity, finding.code != all_clear_code);
  });
  return findings;
}

Verdict verdict_of(std::span<const Finding> findings) {
  const auto has = [&](std::string_view code) {
    return std::ranges::contains(findings, code, &Finding::code);
  };
  if (std::ranges::contains(findings, Severity::problem, &Finding::severity)) return Verdict::problem;
  const auto is_open = [](const Finding& finding) {
    return finding.cause ? finding.cause != Cause::program_bug : !finding.candidates.empty();
  };
  return has(all_clear_code) && !has(cannot_tell_code) && std::ranges::none_of(findings, is_open)
             ? Verdict::no_problem
             : Verdict::cannot_tell;
}

}  // namespace gpureport
