#include "parse/segment.hpp"

#include "gpureport/error.hpp"
#include "parse/assemble.hpp"
#include "parse/lexer.hpp"
#include "parse/prefixes.hpp"
#include "parse/runs.hpp"
#include "parse/standing.hpp"
#include "parse/unescape.hpp"
#include "parse/wraps.hpp"
#include "record/from_json.hpp"
#include "support/ascii.hpp"

namespace gpureport {
namespace {

/// Each reading of the page shows what to clean next. A clean page is read once.
void clean_and_read(Page& page, Tokens& tokens) {
  constexpr int most_layers = 8;
  remove_markup(page);
  for (int layer = 0; layer <= most_layers; ++layer) {
    remove_detached_numbers(page);
    find_tokens(page.text, tokens);
    if (layer == most_layers || !remove_prefixes(page, tokens)) break;
  }
  if (mark_seams(page, tokens)) find_tokens(page.text, tokens);
  place_tokens(page, tokens);
}

std::vector<Report> reports_in(Page& page) {
  thread_local Tokens tokens;  // Keeps its memory from one page to the next.
  clean_and_read(page, tokens);
  std::vector<Report> reports;
  for_each_run(tokens.list, [&](Kind program, Run run) {
    switch (program) {
      case Kind::device_query: return assemble_device_query(page, run, reports);
      case Kind::bandwidth_test: return assemble_bandwidth_test(page, run, reports);
      case Kind::nvbandwidth: return assemble_nvbandwidth(page, run, reports);
      case Kind::environment: return assemble_environment(page, run, reports);
    }
  });
  return reports;
}

std::optional<Report> silence_of(const Segment& segment) {
  const Page& page = segment.page;
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    if (!has_words(page.line(index))) continue;
    return Report{.kind = Kind::environment,
                  .result = Result::fail,
                  .host = segment.host,
                  .error = Failure{.message = Draft::excerpt(page.line(index))},
                  .sources = {{{}, page.lines[index].number, page.lines.back().number}},
                  .notes = {{"no_report", page.lines[index].number, "this host printed no report"}}};
  }
  return std::nullopt;
}

ParsedSegment parse_record(const Segment& segment) {
  const Page& page = segment.page;
  ParsedSegment parsed;
  try {
    auto report = from_json(page.text, segment.form == Segment::Form::record);
    if (!report) return parsed;
    // The launcher's name for a host is the one that its user knows, but a rank is no name.
    if (report->host.empty() || (!segment.host.empty() && !is_digit(segment.host.front())))
      report->host = segment.host;
    if (report->sources.empty())
      report->sources.push_back({{}, page.lines.front().number, page.lines.back().number, true});
    parsed.reports.push_back(std::move(*report));
  } catch (const Error& error) {
    parsed.error = "line " + std::to_string(page.lines.front().number) + ": " + error.what();
  }
  return parsed;
}

}  // namespace

ParsedSegment parse_segment(Segment segment) {
  using enum Segment::Form;
  if (segment.form == record || segment.form == maybe_record) return parse_record(segment);
  ParsedSegment parsed;
  if (segment.form == text) parsed.reports = reports_in(segment.page);
  for (Report& report : parsed.reports) report.host = segment.host;
  if (parsed.reports.empty() && !segment.host.empty()) parsed.silence = silence_of(segment);
  parsed.host_failed = segment.form == complaint;
  return parsed;
}

}  // namespace gpureport
