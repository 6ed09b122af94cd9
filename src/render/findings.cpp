#include "render/findings.hpp"

#include <map>
#include <set>

#include "explain/rules.hpp"
#include "record/display.hpp"
#include "render/host_list.hpp"
#include "support/format.hpp"
#include "support/paths.hpp"

namespace gpureport {
namespace {

constexpr std::size_t most_listed = 4;

std::string first_few(std::span<const std::string> items) {
  return formatted("{}{}", joined(items.first(std::min(items.size(), most_listed)), "; "),
                   items.size() > most_listed ? "; ..." : "");
}

Heading heading_for(std::span<const Finding> findings) {
  const auto count = [&](Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
  };
  const std::size_t warnings = count(Severity::warning);
  const std::string with_warnings = warnings != 0 ? ", " + counted(warnings, "warning") : "";
  switch (verdict_of(findings)) {
    case Verdict::problem: return {counted(count(Severity::problem), "problem") + with_warnings, Tone::bad};
    case Verdict::cannot_tell: return {"Cannot tell" + with_warnings, Tone::warning};
    case Verdict::no_problem: break;
  }
  return warnings != 0 ? Heading{"No problem" + with_warnings, Tone::warning}
                       : Heading{"No problem found", Tone::good};
}

/// "0 at 0000:3b:00.0 (Tesla T4)", or for many "0-7 (Tesla T4)"
std::string gpus_of(const Finding& finding) {
  std::map<std::string_view, std::vector<std::uint64_t>> by_name;
  std::vector<std::string> parts;
  for (const Finding::Gpu& gpu : finding.gpus) {
    if (!gpu.pci_address.empty() && finding.gpus.size() <= most_listed) {
      parts.push_back((gpu.index ? formatted("{} ", *gpu.index) : "") + "at " + gpu.pci_address +
                      (gpu.name.empty() ? "" : " (" + gpu.name + ')'));
      continue;
    }
    std::vector<std::uint64_t>& indexes = by_name[gpu.name];
    if (gpu.index) indexes.push_back(*gpu.index);
  }
  for (auto& [name, indexes] : by_name) {
    std::ranges::sort(indexes);
    if (!name.empty() || !indexes.empty())
      parts.push_back(indexes.empty()
                          ? std::string(name)
                          : display_ranges(indexes) + (name.empty() ? "" : formatted(" ({})", name)));
  }
  return first_few(parts);
}

constexpr std::size_t most_quoted = 6;
constexpr std::size_t most_host_characters = 150;

std::vector<const Finding*> worth_showing(std::span<const Finding> findings, bool with_background) {
  std::vector<const Finding*> shown;
  for (const Finding& finding : findings) {
    const bool is_answer =
        finding.code == all_clear_code || finding.code == cannot_tell_code || finding.code == harmless_code;
    if (with_background || is_answer || finding.severity != Severity::info) shown.push_back(&finding);
  }
  return shown;
}

void add_finding(Document& document, const Finding& finding) {
  constexpr std::array tones{Tone::bad, Tone::warning, Tone::plain};
  document.emplace_back(Heading{formatted("{}: {}", name_of(finding.severity), finding.code),
                                tones.at(static_cast<std::size_t>(finding.severity))});
  std::vector<std::string> places;
  for (const Source& source : finding.sources) places.push_back(display(source));
  Table table;
  table.add("What", finding.message);
  table.add("GPU", gpus_of(finding));
  if (finding.cause || !finding.candidates.empty()) {
    for (std::size_t index = 0; index < std::min(finding.evidence.size(), most_quoted); ++index)
      table.add(index == 0 ? "Seen" : "", finding.evidence[index]);
  } else {
    table.add("Seen", first_few(finding.evidence));
  }
  table.add("Do", finding.advice);
  table.add("Hosts", fold_names(finding.hosts, most_host_characters));
  table.add("Where", first_few(places));
  document.emplace_back(std::move(table));
}

constexpr std::string_view request_words = "Ask for ";

std::string as_request(std::string advice) {
  if (const std::size_t at = advice.find(request_words); at != std::string::npos)
    advice.replace(at, request_words.size(), "Please post ");
  return advice;
}

}  // namespace

Document findings_document(std::span<const Finding> findings, const Style& style) {
  Document document{heading_for(findings)};
  const auto shown = worth_showing(findings, style.all || verdict_of(findings) != Verdict::problem);
  for (const Finding* finding : shown) add_finding(document, *finding);
  if (shown.size() < findings.size() && !style.all_option.empty())
    document.emplace_back(Paragraph{
        formatted("{} shows {} more.", style.all_option, findings.size() - shown.size()), Tone::faint});
  return document;
}

Document reply_document(std::span<const Finding> findings, const Style& style) {
  if (findings.empty()) {
    return {Paragraph{"Nothing in this text shows the state of the GPU."},
            Instruction{
                "Please post the whole output of the program that fails, and the output of `nvidia-smi`."}};
  }
  // Without hosts, only their files and lines tell several answers apart.
  std::map<std::string_view, std::set<std::uint64_t>> first_lines;
  for (const Finding& one : findings) {
    if (!one.sources.empty() &&
        (one.severity == Severity::problem || one.code == all_clear_code || one.code == cannot_tell_code))
      first_lines[one.sources.front().file.str()].insert(one.sources.front().first_line);
  }
  const bool has_several = first_lines.size() == 1 && first_lines.begin()->second.size() > 1;
  bool has_asked = false;
  Document document;
  for (const Finding* finding : worth_showing(findings, style.all)) {
    std::string opening;
    if (!finding->hosts.empty()) {
      opening = fold_names(finding->hosts, most_host_characters) + ": ";
    } else if (first_lines.size() > 1 && !finding->sources.empty()) {
      const Source& place = finding->sources.front();
      opening =
          formatted("{}, from line {}: ", name_in_folder(shown_path(place.file.str())), place.first_line);
    } else if (has_several && !finding->sources.empty()) {
      opening = formatted("From line {}: ", finding->sources.front().first_line);
    }
    if (const std::string gpus = gpus_of(*finding); !gpus.empty()) opening += formatted("GPU {}: ", gpus);
    if (finding->severity == Severity::problem) {
      document.emplace_back(Heading{opening + finding->message});
    } else {
      document.emplace_back(Paragraph{opening + finding->message});
    }
    const auto quoted = std::span(finding->evidence).first(std::min(finding->evidence.size(), most_quoted));
    if (finding->code != cannot_tell_code || (!quoted.empty() && quoted.front().starts_with("line ")))
      document.emplace_back(Quotation{{quoted.begin(), quoted.end()}});
    const bool asks_again = !has_several && finding->code == cannot_tell_code &&
                            finding->advice.starts_with(request_words) && std::exchange(has_asked, true);
    if (finding->advice != no_action && !asks_again)
      document.emplace_back(Instruction{as_request(finding->advice)});
  }
  return document;
}

Document answer_document(std::span<const Finding> findings, bool is_background) {
  constexpr std::size_t most_shown = 30;
  constexpr std::array tones{Tone::bad, Tone::warning, Tone::plain};
  const std::vector<const Finding*> answers = worth_showing(findings, false);
  Document document;
  if (!is_background) document.emplace_back(heading_for(findings));
  std::size_t count = 0;
  for (const Finding& finding : findings) {
    if (std::ranges::binary_search(answers, &finding) == is_background || ++count > most_shown) continue;
    document.emplace_back(Heading{finding.message, tones.at(static_cast<std::size_t>(finding.severity))});
    if (finding.advice != no_action) document.emplace_back(Instruction{finding.advice});
    Table table;
    table.add("GPU", gpus_of(finding));
    table.add("Hosts", fold_names(finding.hosts, most_host_characters));
    for (std::size_t index = 0; index < std::min(finding.evidence.size(), most_quoted); ++index)
      table.add(index == 0 ? "Seen" : "", finding.evidence[index], finding.places.at(index));
    for (std::size_t index = 0; index < std::min(finding.sources.size(), most_listed); ++index) {
      const Source& source = finding.sources[index];
      table.add(index == 0 ? "Where" : "", display(source),
                source.saved_in.str().empty() ? source : Source());
    }
    document.emplace_back(std::move(table));
  }
  if (count > most_shown)
    document.emplace_back(
        Paragraph{formatted("The command lists {} more.", count - most_shown), Tone::faint});
  return document;
}

std::string no_report_message(std::string_view input) {
  return formatted("no report of deviceQuery, nvidia-smi, collect_env or a bandwidth test was found in {}",
                   input);
}

Document finding_document(const Finding& finding) {
  return {Paragraph{finding.message}, Instruction{finding.advice}};
}

}  // namespace gpureport
