#include "parse/failed_programs.hpp"

#include "formats/formats.hpp"
#include "formats/report_builder.hpp"
#include "grammar/shells.hpp"
#include "support/pegtl.hpp"
#include "text/hosts.hpp"
#include "text/launchers.hpp"

namespace gpureport {
namespace {

/// As a word, or as the end of a path.
bool mentions(std::string_view line, std::string_view program) {
  for (std::size_t at = 0; (at = line.find(program, at + 1)) != std::string_view::npos;) {
    if ((line[at - 1] == ' ' || line[at - 1] == '/') &&
        matches<grammar::shells::end_of_program>(line.substr(at + program.size())))
      return true;
  }
  return false;
}

std::optional<Kind> program_in(std::string_view line) {
  if (matches<grammar::shells::folder_command>(line)) return std::nullopt;
  for (const Format* format : formats()) {
    if (!format->program.empty() && mentions(line, format->program)) return format->kind;
  }
  return std::nullopt;
}

std::optional<Kind> program_that_failed(const Page& page, std::size_t index) {
  const std::string_view line = page.line(index);
  if (line.empty()) return std::nullopt;
  if (matches<grammar::shells::shell_complaint>(line)) return program_in(line);
  if (line.ends_with(')') && matches<grammar::shells::loader_complaint>(line))
    return program_in(' ' + std::string(line));
  if (index == 0 || !(matches<grammar::shells::death>(line) || matches<grammar::shells::ssh_refusal>(line)))
    return std::nullopt;

  // An interactive shell leaves out the name, which was just typed. The prompt's own folder is not it.
  const std::string_view typed = page.line(index - 1);
  TextInput in(typed, "");
  if (!pegtl::parse<grammar::shells::prompt>(in)) return std::nullopt;
  return program_in(' ' + std::string(in.current(), in.end()));
}

}  // namespace

std::vector<FailedProgram> failed_programs_in(const Page& page) {
  std::vector<FailedProgram> failed;
  std::string_view title;
  std::size_t titles_read = 0;  // Most pages have no failure, and are spared the search for titles.
  std::size_t first_under_title = 0;
  const auto read_titles = [&](std::size_t end) {
    for (; titles_read < end; ++titles_read) {
      const std::string_view host = host_in_title(page.line(titles_read));
      if (!is_host_like(host) || host == title) continue;
      for (; first_under_title < failed.size(); ++first_under_title)
        failed[first_under_title].moved_on = !title.empty();
      title = host;
    }
  };
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    if (matches<grammar::shells::no_complaint>(std::string_view(page.text).substr(page.lines[index].begin)))
      continue;
    const auto kind = program_that_failed(page, index);
    if (!kind) continue;
    read_titles(index);
    FailedProgram& program = failed.emplace_back();
    program.kind = *kind;
    program.title = title;
    program.missing.failure.message = excerpt(page.line(index), longest_error_message);
    program.missing.source.first_line = program.missing.source.last_line = page.lines[index].number;
    program.missing.words = MissingReport::Words::own_failure;
  }
  if (failed.empty()) return failed;
  read_titles(page.lines.size());
  const bool has_prompt = page.has_line(matches<grammar::shells::prompt>);
  for (FailedProgram& program : failed) program.is_in_loop = !has_prompt && program.title.empty();
  return failed;
}

bool tells_of(const Report& report, const FailedProgram& program) {
  return follows(report, program) && report.error &&
         report.sources.back().first_line < program.missing.source.first_line;
}

bool follows(const Report& report, const FailedProgram& program) {
  return report.kind == program.kind && !report.sources.empty() &&
         report.sources.back().last_line >= program.missing.source.first_line;
}

}  // namespace gpureport
