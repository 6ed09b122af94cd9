#include "parse/roll_call.hpp"

#include <algorithm>

#include "record/limits.hpp"

namespace gpureport {

void RollCall::hear(ParsedSegment& parsed) {
  // Past the limit it is not known who has reported, so nobody more can be called absent.
  const bool is_full = reported_.size() + silent_.size() >= limits::hosts_at_once;
  for (const Report& report : parsed.reports) {
    if (report.host.empty()) continue;
    silent_.erase(report.host);
    if (!is_full && reported_.insert(report.host).second) families_.add(report.host);
  }
  if (!parsed.silence || is_full || reported_.contains(parsed.silence->host)) return;
  const auto [entry, is_new] = silent_.try_emplace(parsed.silence->host);
  // A host's own words say more than its launcher's.
  if (is_new || (entry->second.failed && !parsed.host_failed))
    entry->second.record = std::move(*parsed.silence);
  entry->second.failed = entry->second.failed || parsed.host_failed;
}

std::vector<Report> RollCall::absentees() && {
  std::vector<Report> records;
  for (auto& [host, silence] : silent_) {
    if (silence.failed || families_.has(host)) records.push_back(std::move(silence.record));
  }
  std::ranges::stable_sort(records, {},
                           [](const Report& record) { return record.sources.front().first_line; });
  return records;
}

}  // namespace gpureport
