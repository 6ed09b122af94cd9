// Settings that keep programs from running as their authors expect.

#include <map>

#include "compare/facts.hpp"
#include "explain/rules.hpp"
#include "explain/setup.hpp"
#include "record/architectures.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

void watchdog(const Report& query, const Device& device, const Setup& setup, Observations& found) {
  if (device.kernel_time_limit != true) return;
  found.push_back({"watchdog",
                   Severity::info,
                   "A watchdog may stop kernels that run for more than a few seconds.",
                   setup.platform == Platform::windows || setup.platform == Platform::wsl
                       ? "For long kernels, raise TdrDelay in the registry of Windows and reboot."
                   : setup.platform == Platform::jetson
                       ? "Split long kernels into shorter ones."
                       : "For long kernels, use a GPU that drives no display.",
                   {evidence(query, device, "kernel_time_limit")},
                   {&query}});
}

void compute_mode(const Report& query, const Device& device, Observations& found) {
  if (device.compute_mode.value_or(ComputeMode::shared) == ComputeMode::shared) return;
  const Evidence fact = evidence(query, device, "compute_mode");
  if (device.compute_mode == ComputeMode::prohibited) {
    found.push_back({"compute_prohibited",
                     Severity::problem,
                     "No program may use the GPU: its compute mode is prohibited.",
                     "As root, run `nvidia-smi -c DEFAULT`.",
                     {fact},
                     {&query}});
  } else if (device.compute_mode == ComputeMode::exclusive_process ||
             device.compute_mode == ComputeMode::exclusive_thread) {
    found.push_back({"compute_exclusive",
                     Severity::info,
                     "Only one program at a time may use the GPU; a second gets error 46.",
                     "Clusters set this on purpose. To share the GPU, run `nvidia-smi -c DEFAULT` as root.",
                     {fact},
                     {&query}});
  }
}

void uneven_peer_access(const Report& query, Observations& found) {
  if (query.peer_access.empty()) return;
  std::map<std::optional<std::uint32_t>, std::string> models;
  for (const Device& device : query.devices) models[device.index] = model_key(device.name);
  std::map<std::string, std::array<const PeerAccess*, 2>> examples;  // A pair without access, and one with.
  for (const PeerAccess& peer : query.peer_access) {
    const std::string& model = models[peer.from];
    if (peer.from != peer.to && !model.empty() && model == models[peer.to])
      examples[model].at(peer.supported ? 1 : 0) = &peer;
  }
  const auto show = [](const PeerAccess* peer) {
    return formatted("Peer access from GPU {} to {}: {}", peer->from, peer->to,
                     peer->supported ? "Yes" : "No");
  };
  for (const auto& [model, pairs] : examples) {
    if (pairs[0] == nullptr || pairs[1] == nullptr) continue;
    found.push_back(
        {"uneven_peer_access",
         Severity::info,
         "Some GPUs of one model reach each other directly and some do not, as is usual across CPU sockets.",
         "See `nvidia-smi topo -m`, and keep a job on GPUs that are peers.",
         {show(pairs[1]), show(pairs[0])},
         {&query}});
  }
}

void windows_watchdog(const Machine& machine, Observations& found) {
  const Report& environment = machine.summary();
  if (!environment.tdr_level && !environment.tdr_delay_seconds) return;
  Observation seen{
      "tdr", Severity::info,
      {},    "A change to these keys takes effect after a reboot.",
      {},    {report_stating(machine, environment.tdr_level ? "tdr_level" : "tdr_delay_seconds")}};
  const std::string delay = environment.tdr_delay_seconds ? formatted("{} s", *environment.tdr_delay_seconds)
                                                          : "its delay, 2 s by default";
  if (environment.tdr_level == 0U) {
    seen.message = "Windows' watchdog is off, so a kernel that hangs freezes the display";
    seen.message +=
        environment.tdr_delay_seconds ? formatted("; its delay of {} has no effect.", delay) : ".";
  } else {
    seen.message = formatted("Windows' watchdog {} when a kernel blocks the GPU for {}.",
                             environment.tdr_level == 1U ? "halts the machine" : "steps in", delay);
  }
  if (environment.tdr_level) seen.evidence.push_back(evidence(environment, "tdr_level"));
  if (environment.tdr_delay_seconds) seen.evidence.push_back(evidence(environment, "tdr_delay_seconds"));
  found.push_back(std::move(seen));
}

}  // namespace

void explain_settings(const Machine& machine, const Setup& setup, Observations& found) {
  windows_watchdog(machine, found);
  for (const Device& device : machine.devices()) {
    about_gpu(device, found, [&] {
      watchdog(machine.summary(), device, setup, found);
      compute_mode(machine.summary(), device, found);
    });
  }
  uneven_peer_access(machine.summary(), found);
}

}  // namespace gpureport
