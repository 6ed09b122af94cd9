// The rules behind the findings. docs/findings.md lists their codes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpureport/explain.hpp"
#include "record/cuda_errors.hpp"

namespace gpureport {

/// A fact that a finding rests on, and how to find its line.
struct Evidence {
  Evidence(std::string text, Source line = {}) : words(std::move(text)), place(std::move(line)) {}
  Evidence(const char* text) : words(text) {}
  Evidence(std::string text, std::string_view field, const Device* device)
      : words(std::move(text)), key(field), gpu(device) {}
  Evidence(const Report& stated_in, std::string_view field, const Device* device)
      : report(&stated_in), key(field), gpu(device) {}

  /// For a field, "Kernel time limit: Yes", with the GPU's index if the report has several.
  [[nodiscard]] std::string text() const;

  std::string words;
  Source place;

  // A field is put in words, and its line looked up, only if the evidence is kept.
  const Report* report = nullptr;
  std::string_view key;
  const Device* gpu = nullptr;
};

/// A finding about one machine, with the reports that it rests on. Figures belong in the evidence and not in
/// the message, so that eight GPUs alike give one finding.
struct Observation {
  std::string_view code;
  Severity severity;
  std::string message;
  std::string advice;
  std::vector<Evidence> evidence;
  std::vector<const Report*> reports;
  std::optional<Finding::Gpu> gpu = {};

  // With causes it is a sign, which `diagnose` weighs against the others. That gives it advice if it has
  // none.
  Causes causes = {};
  const Meaning* meaning = nullptr;  ///< Of the message that was printed; null if the sign is inferred.
  const Symptom* symptom = nullptr;
};

using Observations = std::vector<Observation>;

struct Setup;

void explain_failures(const Machine& machine, const Setup& setup, Observations& found);
void explain_symptoms(const Machine& machine, const Setup& setup, Observations& found);
void explain_health(const Machine& machine, Observations& found);
void explain_versions(const Machine& machine, const Setup& setup, Observations& found);
void explain_torch(const Machine& machine, const Setup& setup, Observations& found);
void explain_wrong_numbers(const Report& query, Observations& found);
void explain_settings(const Machine& machine, const Setup& setup, Observations& found);
void explain_bandwidth(const Machine& machine, Observations& found);

/// Turns the signs into one observation for each cause, with the root cause first.
void diagnose(const Setup& setup, Observations& found);

/// Comes last. Unless a problem was found, it says what an all-clear rests on, or why there is none.
void explain_verdict(const Machine& machine, const Setup& setup, Observations& found);

/// Drops what says only that no fault was seen, which is no comfort if a machine lacks what another has.
void drop_all_clears(std::vector<Finding>& findings);

inline constexpr std::string_view all_clear_code = "gpu_works";
inline constexpr std::string_view cannot_tell_code = "cannot_tell";
inline constexpr std::string_view symptom_code = "gpu_error";  ///< Until its cause is decided.
inline constexpr std::string_view harmless_code = "harmless_warning";
inline constexpr std::string_view no_action = "No action is needed.";

Finding::Gpu named_gpu(const Device& device);

/// Runs the rule, and names the GPU in what it finds.
template <class Rule>
void about_gpu(const Device& device, Observations& found, Rule rule) {
  const std::size_t before = found.size();
  rule();
  if (found.size() == before) return;
  const Finding::Gpu gpu = named_gpu(device);
  for (Observation& seen : std::span(found).subspan(before)) seen.gpu = gpu;
}

Evidence evidence(const Report& query, const Device& device, std::string_view key);
Evidence evidence(const Report& report, std::string_view key);
Evidence evidence(const Report& report, const Symptom& symptom);
Evidence evidence(const Report& report, const Note& note);

/// The GPU's name, or "The GPU".
std::string subject(const Device& device);

/// With a capital and a full stop.
std::string sentence(std::string_view text);

}  // namespace gpureport
