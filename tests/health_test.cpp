#include "gpureport/compare.hpp"
#include "gpureport/explain.hpp"
#include "gpureport/fleet.hpp"
#include "gpureport/render.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"

namespace gpureport::testing::health_test {
namespace {

/// The text with the value of the first such label after `section` replaced.
std::string with_value(std::string text, std::string_view section, std::string_view label,
                       std::string_view value) {
  const std::size_t line = text.find(label, text.find(section));
  REQUIRE(line != std::string::npos);
  const std::size_t begin = text.find(": ", line) + 2;
  return text.replace(begin, text.find('\n', begin) - begin, value);
}

std::vector<std::size_t> outliers_in(const std::string& log) {
  std::vector<std::size_t> found;
  for (const Fleet::Outlier& outlier : survey(machines(parse(log), Counting::every_run), nullptr).outliers)
    found.push_back(outlier.machine);
  return found;
}

Verdict verdict_on(const std::string& text) { return verdict_of(explain(machines(parse(text)))); }

}  // namespace

TEST_SUITE_BEGIN("health");

TEST_CASE("ill health in a pasted -q counts in explain, diff and fleet alike") {
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  const std::string query = capture("h100/deviceQuery.txt");
  CHECK(verdict_on(healthy + query) == Verdict::no_problem);
  for (const auto& [section, label, value] : std::to_array<std::array<std::string_view, 3>>({
           {"Volatile", "DRAM Uncorrectable", "2"},
           {"Remapped Rows", "Pending", "Yes"},
           {"Remapped Rows", "Remapping Failure", "Yes"},
           {"GPU", "HW Slowdown", "Active"},
           {"GPU", "GPU Recovery Action", "Reset"},
           {"Fabric\n", "State", "In Progress"},
           {"GPU", "GPU Recovery Action", "GPU_RESET"},
           {"GPU", "Route Unhealthy", "True"},
           {"GPU", "Unrepairable Memory", "Yes"},
           {"GPU", "SRAM Threshold Exceeded", "Yes"},
           {"GPU", "TPC Repair Pending", "Yes"},
       })) {
    const std::string ill = with_value(healthy, section, label, value);
    const std::string what(label);
    CAPTURE(what);
    CHECK(verdict_on(ill + query) == Verdict::problem);
    CHECK(compare(machine_in(healthy), machine_in(ill)).differs());
    CHECK(compare(machine_in(ill), machine_in(healthy)).differs());
    CHECK(outliers_in(prefixed(healthy, "n1: ") + prefixed(ill, "n2: ") + prefixed(ill, "n3: ")) ==
          std::vector<std::size_t>{1, 2});
  }
}

TEST_CASE("a software power cap and rows that were remapped long ago are no ill health") {
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  const std::string text = with_value(with_value(healthy, "GPU", "SW Power Cap", "Active"), "Remapped Rows",
                                      "Uncorrectable Error", "3");
  CHECK(machine_in(text).devices().at(0).remapped_rows == 3U);
  CHECK(verdict_on(text + capture("h100/deviceQuery.txt")) == Verdict::no_problem);
  CHECK_FALSE(compare(machine_in(healthy), machine_in(text)).differs());
}

TEST_CASE("ill health is read from CSV") {
  const std::string header =
      "index, name, clocks_event_reasons.hw_slowdown, remapped_rows.pending\n0, NVIDIA H100 80GB HBM3, ";
  CHECK(verdict_on(header + "Not Active, No\n") == Verdict::cannot_tell);
  CHECK(verdict_on(capture("h100/deviceQuery.txt") + header +
                   "Not Active, No\n0, NVIDIA H100 80GB HBM3, Active, No\n") == Verdict::problem);
  CHECK(verdict_on(header + "Active, No\n") == Verdict::problem);
  CHECK(verdict_on(header + "Not Active, Yes\n") == Verdict::problem);
}

TEST_CASE("a narrow link is a warning") {
  const auto warnings_of = [](const std::string& text) {
    return std::ranges::count(explain(machines(parse(text))), "narrow_link", &Finding::code);
  };
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  CHECK(warnings_of(healthy) == 0);
  CHECK(warnings_of(with_value(healthy, "Link Width", "Current", "4x")) == 1);
}

TEST_CASE("a fleet tells of links that are all narrow, and of an ill node among its twins") {
  const auto answer_on = [](const std::string& first, const std::string& second) {
    const std::vector<Machine> nodes =
        machines(parse(prefixed(first, "gpu1: ") + prefixed(second, "gpu2: ")), Counting::every_run);
    return render(nodes, survey(nodes), {.format = OutputFormat::markdown});
  };
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  const std::string narrow = with_value(healthy, "Link Width", "Current", "4x");
  CHECK(answer_on(narrow, narrow).contains("fewer lanes than it can use"));
  CHECK_FALSE(answer_on(healthy, healthy).contains("fewer lanes than it can use"));
  CHECK(answer_on(healthy, with_value(healthy, "Remapped Rows", "Pending", "Yes"))
            .contains("1 of them needs attention"));
}

TEST_CASE("a report whose fault shows as a missing value is not folded into its healthy twin") {
  for (const auto& [name, value, fault] : std::to_array<std::array<std::string_view, 3>>({
           {"h100/nvidia-smi.txt", "143W", "ERR!"},
           {"h100/bandwidthTest.txt", "49.0", "inf"},
       })) {
    const std::string healthy = capture(name);
    const std::string ill = replaced(healthy, value, fault);
    REQUIRE(ill != healthy);
    CHECK(parse(healthy + ill + healthy).size() == 2);
    CHECK(compare(machine_in(healthy), machine_in(ill)).differs());
  }
}

TEST_CASE("an overheated GPU is a problem, also late in a long loop, and a warm one is not") {
  const std::string cool = capture("h100/nvidia-smi.txt");
  const std::string hot = replaced(cool, " 44C ", " 96C ");
  CHECK(verdict_on(replaced(cool, " 44C ", " 88C ") + capture("h100/deviceQuery.txt")) ==
        Verdict::no_problem);
  CHECK(outliers_in(prefixed(cool, "n1: ") + prefixed(hot, "n2: ") + prefixed(cool, "n3: ")) ==
        std::vector{1UZ});
  std::string loop;
  for (int sample = 0; sample < 1100; ++sample)
    loop += replaced(cool, "     0MiB /", std::to_string(100'000 + sample).replace(0, 2, "  ") + "MiB /");
  CHECK(verdict_on(loop) != Verdict::problem);
  CHECK(verdict_on(loop + hot + cool) == Verdict::problem);
}

TEST_CASE("equal versions do not make two machines the same if one shows no GPU") {
  const std::string whole = capture("h100/nvidia-smi.txt");
  const std::string head = whole.substr(0, whole.find("|   0 "));
  for (const std::string& other : {whole, head})
    CHECK(compare(machine_in(other), machine_in(head)).compared == 0);
}

TEST_CASE("copies of no speed are a problem") {
  CHECK(verdict_on(replaced(capture("h100/bandwidthTest.txt"), "49.0", "0.0")) == Verdict::problem);
}

TEST_CASE(
    "memory that a pasted -q gives to no process is only a warning, since a container hides processes") {
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  const std::string held = with_value(healthy, "FB Memory Usage", "Used", "70000 MiB");
  CHECK(std::ranges::count(explain(machines(parse(held))), "memory_held", &Finding::code) == 1);
  CHECK(verdict_on(held + capture("h100/deviceQuery.txt")) == Verdict::no_problem);
  CHECK_FALSE(compare(machine_in(healthy), machine_in(held)).differs());
}

TEST_CASE("each column of CSV that shows ill health is read") {
  for (const auto& [column, healthy, ill] : std::to_array<std::array<std::string, 3>>({
           {"clocks_event_reasons.hw_thermal_slowdown", "Not Active", "Active"},
           {"clocks_throttle_reasons.hw_power_brake_slowdown", "Not Active", "Active"},
           {"ecc.errors.uncorrected.volatile.dram", "0", "3"},
           {"gpu_recovery_action", "None", "Reset"},
           {"reset_status.reset_required", "No", "Yes"},
           {"fabric.state", "Completed", "In Progress"},
       })) {
    const std::string start = "index, name, " + column + "\n0, NVIDIA H100 80GB HBM3, ";
    CAPTURE(start);
    CHECK(verdict_on(start + healthy + '\n') == Verdict::cannot_tell);
    CHECK(verdict_on(start + ill + '\n') == Verdict::problem);
  }
}

TEST_CASE("the errors of SRAM and DRAM in CSV are added up") {
  const std::string text =
      "index, name, ecc.errors.uncorrected.volatile.dram, ecc.errors.uncorrected.volatile.sram, "
      "ecc.errors.uncorrected.volatile.device_memory\n0, NVIDIA L40S, 3, 2, 3\n";
  CHECK(machine_in(text).devices().at(0).ecc_uncorrected_errors == 5U);
}

TEST_CASE("a card shows uncorrected ECC errors") {
  const std::string healthy = capture("h100/nvidia-smi-q.txt");
  CHECK_HAS(render(parse(with_value(healthy, "Volatile", "DRAM Uncorrectable", "7"))),
            "7 uncorrected ECC errors");
  CHECK_LACKS(render(parse(healthy)), "ECC error");
}

TEST_SUITE_END();

}  // namespace gpureport::testing::health_test
