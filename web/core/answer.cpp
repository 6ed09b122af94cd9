#include "answer.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "compare/flaws.hpp"
#include "compare/node_names.hpp"
#include "explain/rules.hpp"
#include "record/display.hpp"
#include "record/fields.hpp"
#include "record/json_writer.hpp"
#include "render/card.hpp"
#include "render/differences.hpp"
#include "render/drift.hpp"
#include "render/findings.hpp"
#include "render/fleet.hpp"
#include "render/plots.hpp"
#include "support/format.hpp"

namespace gpureport::page {
namespace {

// More would take long to show, and nobody reads them on a page.
constexpr std::size_t most_cards = 12;
constexpr std::size_t most_choices = 2000;

Style page_style() { return {.format = OutputFormat::html}; }

std::string section(std::string_view kind, const std::string& html) {
  return html.empty() ? "" : formatted("<section class=\"{}\">{}</section>", kind, html);
}

std::string folded(std::string_view title, const std::string& html, std::string_view attributes = {}) {
  return formatted("<details{}><summary>{}</summary>{}</details>", attributes, escape_html(title), html);
}

std::string rest_in_json(std::size_t count, std::string_view thing) {
  if (count <= most_cards) return {};
  return to_html_part(
      {Paragraph{formatted("The JSON has {}.", counted(count - most_cards, formatted("more {}", thing))),
                 Tone::faint}},
      2);
}

std::string cards_of_reports(const Machine& machine, bool with_every_fact) {
  std::string html;
  std::set<const Report*> shown;
  for (const Machine::Part& report : machine.reports()) {
    if (shown.insert(report.get()).second && shown.size() <= most_cards)
      html += to_html_part(card_of(*report, with_every_fact), 3);
  }
  return html + rest_in_json(shown.size(), "report");
}

std::pair<Document, bool> diff_of(const Machine& a, const Machine& b) {
  try {
    const Comparison comparison = compare(a, b);
    return {diff_document(a, b, comparison, page_style()), comparison.differs()};
  } catch (const Error& error) {
    return {{Heading{"Not compared", Tone::warning}, Paragraph{sentence(error.what())}}, false};
  }
}

bool has_only_repairs(const Drift& drift) {
  return drift.gone.empty() && std::ranges::all_of(drift.changed, [](const Drift::Change& change) {
           return std::ranges::all_of(change.differences, is_repaired);
         });
}

}  // namespace

Answer::Answer(Paste& first, Paste& second) : panes_{&first, &second} {
  // Each pane is paired by itself, so that one host before and after a change is two machines.
  for (Paste* pane : panes_)
    machines_.insert(machines_.end(), pane->machines().begin(), pane->machines().end());
  findings_ = explain(machines_);
  compare_all();
  if (!machines_.empty() && !errors().empty() && verdict_of(findings_) != Verdict::problem) {
    findings_.insert(
        findings_.begin(),
        {.code = std::string(cannot_tell_code),
         .message = "A part of the input could not be read, so it may not show all that is wrong.",
         .advice = "Ask for the whole output, as a file or in a code block."});
  }
}

void Answer::compare_all() {
  if (machines_.size() < 2) return;
  std::vector<Machine> nodes = panes_.front()->nodes();
  const std::vector<Machine> later = panes_.back()->nodes();
  if (are_one_fleet(nodes, later)) {
    const Drift found = drift(nodes, later);
    overview_ = drift_document(found, page_style());
    findings_ = explain(panes_.back()->machines());  // The first pane's faults may be mended.
    leads_with_overview_ = true;
    differ_ = !has_only_repairs(found);
  } else if (machines_.size() == 2) {
    std::tie(overview_, differ_) = diff_of(machines_.front(), machines_.back());
  } else {
    nodes.append_range(later);
    machines_ = std::move(nodes);
    fleet_ = survey(machines_);
    overview_ = fleet_document(machines_, *fleet_, page_style());
    differ_ = !fleet_->outliers.empty();
  }
  if (!differ_) return;
  drop_all_clears(findings_);
  if (verdict_of(findings_) != Verdict::problem) leads_with_overview_ = true;
}

/// Beside a difference, findings that are only background give no verdict.
bool Answer::has_verdict_of_findings() const {
  return !differ_ || std::ranges::any_of(findings_, [](const Finding& finding) {
    return finding.severity != Severity::info || finding.code == cannot_tell_code;
  });
}

std::vector<std::size_t> Answer::outliers_first() const {
  std::vector<std::size_t> order(std::from_range, std::views::iota(0UZ, machines_.size()));
  if (fleet_)
    std::ranges::stable_partition(order, [&](std::size_t index) { return fleet_->is_outlier(index); });
  return order;
}

std::string Answer::errors() const {
  Document document{Heading{"Not all could be read", Tone::bad}};
  for (const Paste* pane : panes_) {
    for (const FileOutcome& outcome : pane->outcomes()) {
      if (!outcome.error.empty()) {
        document.emplace_back(Paragraph{outcome.error});
      } else if (pane->reports().empty() && (outcome.bytes == 0 || !machines_.empty())) {
        document.emplace_back(
            Paragraph{outcome.bytes == 0 ? outcome.name + " is empty" : no_report_message(outcome.name)});
      }
    }
  }
  return document.size() > 1 ? section("errors", to_html_part(document, 2)) : "";
}

std::string Answer::findings_section() const {
  const std::string background = to_html_part(answer_document(findings_, true), 3);
  return section("findings",
                 (has_verdict_of_findings() ? to_html_part(answer_document(findings_, false), 2) : "") +
                     (background.empty() ? "" : folded("Background", background)));
}

std::string Answer::overview_section() const {
  Document plots;
  if (fleet_) add_spread_plots(plots, machines_);
  return section("comparison", to_html_part(overview_, 2) + to_html_part(plots, 3));
}

std::string Answer::verdict() const {
  std::string html = errors();
  if (!machines_.empty()) {
    return html + (leads_with_overview_ ? overview_section() + findings_section()
                                        : findings_section() + overview_section());
  }
  if (!html.empty()) return html;
  Document nothing{Heading{"Cannot tell", Tone::warning},
                   Paragraph{sentence(no_report_message("this text"))}};
  nothing.push_back(reply_document({}, {}).back());
  return section("findings", to_html_part(nothing, 2));
}

std::string Answer::card(std::size_t machine, const std::string& name) const {
  const Heading heading{name + (name.empty() ? "" : ": ") + describe(machines_[machine])};
  return section("card", to_html_part({heading}, 2) + cards_of_reports(machines_[machine], false) +
                             folded("Every fact", {}, formatted(" data-machine=\"{}\"", machine)));
}

std::string Answer::to_json() const {
  const std::vector<std::string> names = names_of(machines_);
  std::vector<std::size_t> order = outliers_first();
  std::string cards;
  for (const std::size_t index : order | std::views::take(most_cards))
    cards += card(index, names.size() > 1 ? names[index] : machines_.front().host);
  order.resize(order.size() > 2 ? std::min(order.size(), most_choices) : 0);

  std::string out;
  JsonWriter json(out, JsonWriter::Layout::one_line);
  json.object([&] {
    json.key("verdict").value(verdict());
    json.key("cards").value(cards + rest_in_json(machines_.size(), "machine"));
    json.key("hasRecords").value(!machines_.empty());
    json.key("choices").array(order, [&](std::size_t index) {
      json.object([&] {
        json.member("index", std::uint64_t{index});
        json.member("name", names[index]);
      });
    });
  });
  return out;
}

std::string Answer::every_fact(std::size_t machine) const {
  return cards_of_reports(machines_.at(machine), true);
}

std::string Answer::compare(std::size_t a, std::size_t b) {
  chosen_pair_ = diff_of(machines_.at(a), machines_.at(b)).first;
  return to_html_part(chosen_pair_, 3);
}

std::string Answer::reply() const {
  std::array parts{has_verdict_of_findings() ? render(findings_, {.format = OutputFormat::markdown}) : "",
                   to_markdown(overview_), to_markdown(chosen_pair_)};
  if (leads_with_overview_) std::swap(parts[0], parts[1]);
  std::string all;
  for (const std::string& part : parts) all += all.empty() || part.empty() ? part : '\n' + part;
  return all;
}

std::string Answer::written_as(OutputFormat format) const {
  if (format == OutputFormat::markdown) return reply();
  std::vector<Report> reports;
  for (const Paste* pane : panes_) {
    std::vector<Report> own = format == OutputFormat::csv ? each_gpu_once(pane->reports()) : pane->reports();
    std::ranges::move(own, std::back_inserter(reports));
  }
  const bool lists_no_gpu = std::ranges::none_of(
      reports, [](const Report& report) { return lists_gpus(report) && !report.devices.empty(); });
  return render(reports, {.format = format, .measured_gpus = lists_no_gpu});
}

}  // namespace gpureport::page
