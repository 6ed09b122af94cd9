#include "gpureport/machine.hpp"

#include <algorithm>

#include "compare/facts.hpp"
#include "compare/identity.hpp"
#include "record/fields.hpp"
#include "record/links.hpp"
#include "support/paths.hpp"

namespace gpureport {
namespace {

/// A measurement's fields are about the run, and it counts the GPUs that it used: all only if it says so.
bool holds_for_machine(const Field<Report>& field, const Report& report) {
  return subject_of(report) != Subject::measurement || field.difference_class == DifferenceClass::software ||
         field.key == "platform" || field.key == "in_container" ||
         (field.key == "device_count" && report.cumulative == true);
}

/// A report that ran a thousand times may be in as many machines, and each must not copy all its places.
Report with_few_places(const Report& report) {
  constexpr std::size_t kept_places = 3;
  const std::vector<Source>& places = report.sources;
  Report copy{.kind = report.kind,
              .error = report.error,
              .devices = report.devices,
              .peer_access = report.peer_access,
              .links = report.links,
              .transfers = report.transfers,
              .symptoms = report.symptoms,
              .sources = places.size() > kept_places
                             ? std::vector{places.front(), report.best_source(), places.back()}
                             : places,
              .notes = report.notes};
  fill_gaps(copy, report, report_fields);
  return copy;
}

}  // namespace

std::string Machine::name() const {
  if (!host.empty() || sources.empty()) return host;
  const std::string_view file = sources.front().file.str();
  const bool has_folder =
      sources.front().file != sources.back().file && file.rfind('/') != std::string_view::npos;
  return std::string(has_folder ? file.substr(0, file.rfind('/')) : shown_path(file));
}

const Report& Machine::summary() const {
  static const Report nothing;
  return summary_ ? *summary_ : nothing;
}

void Machine::add(Part report) {
  const Source place = report->sources.empty() ? Source() : report->best_source();
  add(std::move(report), place);
}

void Machine::add(Part report, const Source& place) {
  const Part& added = reports_.emplace_back(std::move(report));
  if (host.empty()) host = added->host;
  if (place.first_line != 0) sources.push_back(place);
  cut_off = cut_off || place.truncated;

  const Subject subject = subject_of(*added);
  if ((added->result == Result::fail || added->error || added->has_note(NoteCode::device_failed)) &&
      !was_shut_out(*added) && (failed_run_ == nullptr || subject < subject_of(*failed_run_)))
    failed_run_ = added.get();

  const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(subject));
  if ((subjects_ & bit) != 0) return summarise(added);
  // It may count before reports that are in the summary already.
  subjects_ |= bit;
  summary_.reset();
  for (const Subject next :
       {Subject::inventory, Subject::listing, Subject::environment, Subject::measurement}) {
    for (const Part& part : reports_) {
      if (subject_of(*part) == next) summarise(part);
    }
  }
}

void Machine::summarise(const Part& report) {
  const bool is_measurement = subject_of(*report) == Subject::measurement;
  lists_devices_ = lists_devices_ || (!is_measurement && !report->devices.empty());
  if (!summary_ && !is_measurement) {
    summary_ = report;
    return;
  }
  const auto adds = [&](const Field<Report>& field) {
    return holds_for_machine(field, *report) && present(field.get(*report)) && !present(field.get(summary()));
  };
  const bool adds_devices = !report->devices.empty() && !(is_measurement && lists_devices_);
  if (!adds_devices && report->peer_access.empty() && report->links.empty() &&
      std::ranges::none_of(report_fields, adds))
    return;

  Report both = with_few_places(summary());
  for (const Field<Report>& field : report_fields) {
    if (adds(field)) field.set(both, field.get(*report));
  }
  if (both.peer_access.empty()) both.peer_access = report->peer_access;
  merge_links(both.links, report->links);
  if (are_slices_of(both.devices, report->devices)) {
    both.devices = report->devices;
    both.device_count = report->device_count;
  } else if (adds_devices) {
    merge_devices(both.devices, report->devices, is_measurement ? Extent::some_gpus : Extent::all_gpus);
  }
  summary_ = std::make_shared<const Report>(std::move(both));
}

}  // namespace gpureport
