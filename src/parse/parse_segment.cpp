#include "parse/parse_segment.hpp"

#include "formats/formats.hpp"
#include "record/facts.hpp"
#include "record/from_json.hpp"
#include "record/json_error.hpp"
#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "support/format.hpp"
#include "text/host_range.hpp"

namespace gpureport {
namespace {

/// A heading may stand for many hosts that printed the same.
std::vector<Report> for_each_host(std::vector<Report> reports, const std::string& hosts) {
  if (hosts.empty()) return reports;
  const std::vector<std::string> names = expand_hosts(hosts);
  for (Report& report : reports) report.host = names.front();
  for (std::size_t name = 1, count = reports.size(); name < names.size(); ++name) {
    for (std::size_t index = 0; index < count; ++index)
      reports.emplace_back(reports[index]).host = names[name];
  }
  return reports;
}

/// The launcher's name for a host is the one that its user knows. But a rank is no name, and a pod that tells
/// its node's name will be gone sooner than the node.
bool is_better_name(std::string_view writer, std::string_view own) {
  return !writer.empty() && !is_digit(writer.front()) &&
         (!writer.starts_with("pod/") || writer.contains(own));
}

ParsedSegment parse_record(const Segment& segment) {
  const Page& page = segment.page;
  ParsedSegment parsed;
  const auto line_of = [&](std::size_t offset) { return page.lines[page.line_at(offset, 0)].number; };
  const auto fail_at = [&](std::size_t offset, const Error& error) {
    parsed.error = Error(error.code(), formatted("line {}: {}", line_of(offset), error.what()));
    if (segment.host.empty()) return;
    // The host must not vanish from its fleet.
    const Source place{{}, line_of(offset), line_of(offset)};
    parsed.reports.push_back(
        no_report(segment.host, {.message = error.what()}, place, "this host's record cannot be read"));
  };
  try {
    if (segment.form == Segment::Form::oversized_record) {
      throw Error(
          ErrorCode::over_limit,
          formatted("the record is over {} MiB, {} levels deep, or {} keys wide; save it again",
                    limits::record_bytes / limits::mebibyte, limits::json_depth, limits::json_members));
    }
    auto report = read_program_json(page.text);
    if (!report) report = from_json(page.text, segment.form == Segment::Form::record, line_of);
    if (!report) return parsed;
    if (report->host.empty() || is_better_name(segment.host, report->host)) report->host = segment.host;
    if (report->sources.empty())
      report->sources.push_back({{}, page.lines.front().number, page.lines.back().number, true});
    parsed.reports.push_back(std::move(*report));
  } catch (const JsonError& error) {
    fail_at(error.offset, error);
  } catch (const Error& error) {
    fail_at(0, error);
  }
  return parsed;
}

ParsedSegment parse_text(Segment& segment) {
  ParsedSegment parsed;
  parsed.failed_programs = failed_programs_in(segment.page);
  thread_local Page written;                         // Keeps its memory from one page to the next.
  if (segment.host.empty()) written = segment.page;  // Repair removes the prefixes.
  parsed.reports = for_each_host(read_page(segment.page), segment.host);
  parsed.error_lines = segment.host.empty() ? take_error_lines(parsed.reports, written)
                                            : take_error_lines(parsed.reports, segment);
  return parsed;
}

}  // namespace

ParsedSegment parse_segment(Segment segment) {
  using enum Segment::Form;
  ParsedSegment parsed;
  if (segment.form >= record) parsed = parse_record(segment);
  if (segment.form == text && !segment.is_stray) parsed = parse_text(segment);
  parsed.form = segment.form;
  const bool names_writer = !segment.host.empty() || !segment.tasks.empty();
  if (parsed.reports.empty() && (names_writer || segment.form == abandonment) && segment.form < record &&
      segment.form != placement)
    parsed.missing = missing_report_in(segment);
  parsed.tasks = std::move(segment.tasks);
  parsed.writer = std::move(segment.host);
  std::move(segment.page).recycle();
  return parsed;
}

}  // namespace gpureport
