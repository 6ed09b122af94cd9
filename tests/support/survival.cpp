#include "support/survival.hpp"

#include "record/facts.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"

namespace gpureport::testing {
namespace {

/// A wrap that became a space may stay in a name, and comparisons ignore it.
std::vector<Report> reports_in(const std::string& text) {
  std::vector<Report> reports = parse(text);
  for (Report& report : reports) {
    report.host.clear();
    report.platform.reset();  // A shell's prompt shows its own.
    for (Device& device : report.devices) device.name = without_spaces(device.name);
  }
  return reports;
}

std::size_t count_facts(const Report& report) {
  std::vector<std::uint64_t> facts;
  hash_facts(report, facts);
  return facts.size();
}

/// Returns how many facts the fullest report has.
std::size_t check_says_only(const Report& whole, const std::string& text, const std::string& recipe) {
  std::size_t most = 0;
  for (const Report& found : reports_in(text)) {
    CHECK_MESSAGE(says_all_of(whole, found), recipe, ": ", facts_of({found}), text);
    most = std::max(most, count_facts(found));
  }
  return most;
}

Report only_report_in(const std::string& text) {
  const std::vector<Report> reports = reports_in(text);
  REQUIRE(reports.size() == 1);
  return reports.front();
}

}  // namespace

void check_survives_damage(const std::string& text) {
  const Report whole = only_report_in(text);
  // A wrap may leave in doubt the values that nothing must follow: the names, and the versions.
  const std::size_t doubtful = whole.devices.size() + 2;
  const auto check = [&](const std::string& damaged, const std::string& recipe, std::size_t may_lose) {
    const std::size_t facts = check_says_only(whole, damaged, recipe);
    CHECK_MESSAGE(facts + may_lose >= count_facts(whole), recipe, ": ",
                  fact_differences(reports_in(damaged), {whole}), damaged);
  };
  Random random(0);
  for (const auto& layer : damage_layers()) {
    for (const Damage& damage : layer) {
      const bool wraps = damage.name.contains("wrap") || damage.name == "reflow";
      check(damage.apply(text, random), std::string(damage.name), wraps ? doubtful : 0);
    }
  }
  for (std::size_t width = 30; width <= 90; ++width) {
    const std::string at = " at " + std::to_string(width);
    check(hard_wrapped(text, width), "hard wrap" + at, doubtful);
    check(hard_wrapped(text, width, " "), "wrap into spaces" + at, doubtful);
    check(word_wrapped(text, width), "word wrap" + at, doubtful);
    check(reflowed(text, width), "reflow" + at, doubtful);
  }
  constexpr int stacks = 100;
  for (int stack = 0; stack < stacks; ++stack) {
    const Damaged damaged = randomly_damaged(text, random);
    check(damaged.text, damaged.recipe, doubtful);
  }
}

void check_keeps_all_under_wraps(const std::string& text) {
  const std::vector<Report> whole = parse(text);
  for (std::size_t width = 30; width <= 100; ++width) {
    CAPTURE(width);
    const std::string wrapped = hard_wrapped(text, width);
    CHECK(fact_differences(parse(wrapped), whole) == "");
    CHECK(fact_differences(parse(prefixed(wrapped, "> ")), whole) == "");
    CHECK(fact_differences(parse(hard_wrapped(prefixed(text, "> "), width)), whole) == "");
  }
}

void check_survives_cuts(const std::string& text) {
  const Report whole = only_report_in(text);
  constexpr std::size_t most_cuts = 300;
  for (std::size_t cut = 0; cut < text.size(); cut += 1 + text.size() / most_cuts) {
    check_says_only(whole, text.substr(0, cut), "no end");
    check_says_only(whole, text.substr(cut), "no start");
  }
  for (std::size_t column = 1; column <= 100; ++column) {
    std::string narrow;
    for (const std::string& line : lines_of(text)) narrow += line.substr(0, column) + '\n';
    check_says_only(whole, narrow, "cut at column " + std::to_string(column));
    check_says_only(whole, cut_at_column(prefixed(text, "> "), column),
                    "quoted, and cut at column " + std::to_string(column));
  }
}

void check_survives_hosts_in_turn(const std::string& first, const std::string& second) {
  const std::array texts{first, second};
  const std::array<std::string, 2> prefixes{"gpu1: ", "gpu2: "};
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const std::vector<Report> reports = parse(interleaved(random, texts, prefixes));
    CHECK(reports.size() == 2);
    for (const Report& report : reports)
      CHECK(fact_differences({report}, parse(report.host == "gpu1" ? first : second)) == "");
  }
}

}  // namespace gpureport::testing
