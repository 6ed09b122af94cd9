// Silence is not health: an all-clear needs a GPU that was seen at work, and nothing unexplained.
#include "compare/facts.hpp"
#include "compare/origins.hpp"
#include "explain/rules.hpp"
#include "explain/setup.hpp"
#include "record/display.hpp"
#include "record/facts.hpp"
#include "record/fields.hpp"
#include "record/links.hpp"
#include "record/symptoms.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

constexpr std::string_view no_run_shown = "No CUDA program's run is shown";

/// What the report shows to have worked; empty if nothing.
std::string work_in(const Report& report) {
  if (has_link_speeds(report.links))
    return "Copies between GPUs were measured: " + counted(report.links.size(), "pair");
  if (!report.transfers.empty()) return "Copies were measured: " + counted(report.transfers.size(), "figure");
  const bool opened_gpu = subject_of(report) == Subject::inventory &&
                          std::ranges::any_of(report.devices, [](const Device& device) {
                            return device.compute_mode.has_value();
                          });
  if (!opened_gpu) return {};
  return formatted("CUDA started and described {}", display_models(report.devices));
}

bool leaves_doubt(const Note& note, const Report& report) {
  switch (note.code) {
    case NoteCode::truncated:
    case NoteCode::device_count:
    case NoteCode::contradiction:
    case NoteCode::no_direction:
    case NoteCode::unknown_key:
    case NoteCode::unread_result:
    case NoteCode::unread_test:
    case NoteCode::more_notes: return true;
    // The samples' own printing faults are explained.
    case NoteCode::dropped:
      return !note.message.contains("zu bytes") &&
             !(report.has_note(NoteCode::cores_guessed) && note.message.contains("Cores"));
    default: return false;
  }
}

Observation cannot_tell(std::string message, std::string advice, Evidence fact, const Report& report) {
  return {cannot_tell_code,  Severity::info,    std::move(message),
          std::move(advice), {std::move(fact)}, {&report}};
}

void add_doubts(const Report& report, const Setup& setup, Observations& found) {
  if (const Device* gpu = gpu_without_figure(report)) {
    found.push_back(cannot_tell("A GPU has no figure where the others have one.",
                                "Ask for the whole output of a new run.",
                                display_gpu(*gpu) + " was not measured", report));
  }
  for (const Symptom& symptom : report.symptoms) {
    if (meaning_of(symptom) != nullptr) continue;
    found.push_back(
        cannot_tell("The text has a line that looks like a GPU error, and its cause is not known.",
                    setup.driver_answers
                        ? "Ask for the whole output of the program, and the versions that it was built with."
                        : "Ask for the whole output of the program, and the output of `nvidia-smi`.",
                    evidence(report, symptom), report));
  }
  const auto note =
      std::ranges::find_if(report.notes, [&](const Note& one) { return leaves_doubt(one, report); });
  if (note == report.notes.end() && subject_of(report) == Subject::inventory && !report.devices.empty() &&
      work_in(report).empty()) {
    found.push_back(cannot_tell(
        "CUDA started, but lines of the report were left out, so it may not show all that is wrong.",
        "Ask for the whole output, as a file or in a code block.", "No GPU's compute mode is shown", report));
  }
  if (note != report.notes.end()) {
    found.push_back(cannot_tell(
        "A part of the report is missing or could not be read, so it may not show all that is wrong.",
        "Ask for the whole output, as a file or in a code block.", evidence(report, *note), report));
  }
}

std::string why_open(const Report& summary) {
  if (!summary.torch_sees_gpu)
    return "Nothing here shows a fault of the machine, but nothing shows that its GPU works.";
  return *summary.torch_sees_gpu ? "PyTorch sees the GPU, and nothing here shows a fault of the machine. The "
                                   "problem may be in the program."
                                 : "PyTorch sees no GPU, and the text does not show why.";
}

}  // namespace

void explain_verdict(const Machine& machine, const Setup& setup, Observations& found) {
  if (machine.reports().empty() || std::ranges::contains(found, Severity::problem, &Observation::severity))
    return;
  const std::size_t before = found.size();
  Observation works{all_clear_code, Severity::info,
                    "A CUDA program ran to its end on the GPU, and no GPU error was found in the text.",
                    std::string(no_action)};
  for (const Machine::Part& report : machine.reports()) {
    add_doubts(*report, setup, found);
    if (std::string work = work_in(*report); !work.empty()) {
      works.evidence.emplace_back(std::move(work), report->origins.empty() ? Source() : start_of(*report));
      works.reports.push_back(report.get());
    }
  }
  // A warning that has a cause may be the very thing that was asked about.
  const auto is_open = [](const Observation& seen) {
    return seen.causes.size != 0 && seen.causes.decided() != Cause::program_bug;
  };
  if (found.size() != before || std::ranges::any_of(found, is_open)) return;
  found.push_back(!works.evidence.empty()
                      ? std::move(works)
                      : cannot_tell(why_open(machine.summary()),
                                    "Ask for the whole output of the program that fails.",
                                    std::string(no_run_shown), *machine.reports().front()));
}

void drop_all_clears(std::vector<Finding>& findings) {
  std::erase_if(findings, [](const Finding& finding) {
    return finding.code == all_clear_code || std::ranges::contains(finding.evidence, no_run_shown);
  });
}

}  // namespace gpureport
