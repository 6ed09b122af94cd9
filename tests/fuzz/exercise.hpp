// What both fuzzers do with the reports that they find.
#pragma once

#include <cstdlib>
#include <vector>

#include "gpureport/fleet.hpp"
#include "gpureport/json.hpp"
#include "gpureport/parse.hpp"
#include "render/differences.hpp"
#include "render/findings.hpp"
#include "render/fleet.hpp"
#include "render/plots.hpp"
#include "render/report_writer.hpp"

namespace gpureport::testing {

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void require_harmless(std::string_view output) {
  require(output.find_first_of("\x1b\r\b\a") == std::string_view::npos);
}

inline void exercise(const std::vector<Report>& reports) {
  for (const Format format : {Format::text, Format::jsonl, Format::csv, Format::devicequery}) {
    std::string out;
    ReportWriter({.format = format}).append(out, reports, true);
    require_harmless(out);
  }
  // Whatever was read can be saved, and what was saved opens.
  require(parse(to_json(reports), "-", {.fold = false, .threads = 1}).size() == reports.size());

  const std::vector<Machine> all = machines(reports, Counting::every_run);
  if (all.empty()) return;
  require(!compare(all.front(), all.front()).differs());
  const Comparison comparison = compare(all.front(), all.back());
  require_harmless(to_html(diff_document(all.front(), all.back(), comparison, true)));
  require_harmless(to_markdown(findings_document(explain(all))));
  Document fleet = fleet_document(all, survey(all), false, false);
  add_spread_plots(fleet, all);
  require_harmless(to_text(fleet, false));
}

}  // namespace gpureport::testing
