// Numbers that the sample printed, but that are not true of the hardware.

#include "explain/rules.hpp"
#include "record/architectures.hpp"
#include "record/fields.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

void guessed_cores(const Report& query, const Device& device, Observations& found) {
  const auto cores = true_cores(device);
  const bool gave_up = !device.cuda_cores && query.has_note(NoteCode::cores_guessed);
  if (!cores || (!gave_up && device.cuda_cores.value_or(*cores) == *cores)) return;
  found.push_back(
      {"cores_guessed",
       Severity::info,
       formatted("{} has {} cores{}: the sample is older than the GPU, and guessed.", subject(device), *cores,
                 device.cuda_cores ? formatted(", not {}", *device.cuda_cores) : ""),
       "No action is needed: programs use all the cores.",
       {evidence(query, device, "multiprocessors"), evidence(query, device, "compute_capability")},
       {&query}});
}

void tegra_memory_clock(const Report& query, const Device& device, Observations& found) {
  if (!device.memory_clock_mhz || !is_tegra(device)) return;
  constexpr std::uint32_t nano_and_tx1_mhz = 13;
  constexpr std::uint32_t xavier_mhz = 675;
  const bool is_known_wrong =
      *device.memory_clock_mhz == nano_and_tx1_mhz || device.memory_clock_mhz == device.gpu_clock_mhz ||
      (*device.memory_clock_mhz == xavier_mhz && device.compute_capability == Version{7, 2});
  if (!is_known_wrong) return;
  found.push_back({"tegra_memory_clock",
                   Severity::info,
                   formatted("The memory clock of {} MHz is not real: Tegra's driver reports a wrong number.",
                             *device.memory_clock_mhz),
                   "Read the true clock, EMC, from tegrastats.",
                   {evidence(query, device, "memory_clock_mhz")},
                   {&query}});
}

void wrapped_memory(const Report& query, const Device& device, Observations& found) {
  if (!memory_may_have_wrapped(device)) return;
  found.push_back(
      {"memory_wrapped",
       Severity::info,
       formatted("{} may have more memory than is shown: this sample counts it in 32 bits.", subject(device)),
       "Read the size from `nvidia-smi`.",
       {evidence(query, device, "global_memory_bytes")},
       {&query}});
}

void shifted_fields(const Report& query, const Device& device, Observations& found) {
  std::vector<Evidence> signs;
  for (const std::string_view key :
       {"multiprocessors", "warp_size", "max_threads_per_multiprocessor", "copy_engines"}) {
    const Field<Device>& field = *find_field(device_fields, key);
    const auto number = value_as<std::uint64_t>(field.get(device));
    if (number && !field.plausible.holds(*number)) signs.push_back(evidence(query, device, key));
  }
  if (signs.empty()) return;
  found.push_back({"shifted_fields",
                   Severity::warning,
                   "Some numbers are impossible, so others may be wrong too. This happens when the sample's "
                   "headers and its runtime have different versions.",
                   "Rebuild the sample with one toolkit, and check which libcudart it loads.",
                   std::move(signs),
                   {&query}});
}

void literal_zu(const Report& query, Observations& found) {
  for (const Note& note : query.notes) {
    if (note.code != NoteCode::dropped || !note.message.contains("zu bytes")) continue;
    found.push_back({"zu_bytes",
                     Severity::info,
                     "\"zu bytes\" is a printing bug in the Windows demo_suite, not a fault of the GPU.",
                     "Build deviceQuery from source to see those sizes.",
                     {formatted("line {}: zu bytes", note.line)},
                     {&query}});
  }
}

}  // namespace

void explain_wrong_numbers(const Report& query, Observations& found) {
  for (const Device& device : query.devices) {
    if (device.compute_capability == Version{9999, 9999}) continue;
    about_gpu(device, found, [&] {
      for (const auto rule : {guessed_cores, tegra_memory_clock, wrapped_memory, shifted_fields})
        rule(query, device, found);
    });
  }
  literal_zu(query, found);
}

}  // namespace gpureport
