#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/format.hpp"
#include "support/survival.hpp"

namespace gpureport::testing::nvidia_smi_query_test {
namespace {

std::string query(const std::string& name) {
  return read_file(source_folder / "testdata/dialects" / ("query-" + name + ".txt"));
}

/// The H100's block eight times, each with its own bus and memory, and a long list at its end.
std::string eight_gpus(const std::string& text, std::string_view gpu, std::string_view list_line) {
  const std::size_t begin = text.find(gpu);
  std::string out = replaced(replaced(text.substr(0, begin), ": 1\n", ": 8\n"), ">1<", ">8<");
  for (int bus = 1; bus <= 8; ++bus) {
    out += replaced(replaced(text.substr(begin), ":00:06.0", formatted(":0{}:06.0", bus)), "81559",
                    formatted("8155{}", bus));
    for (int line = 0; line < 300; ++line) out += list_line;
  }
  return out;
}

}  // namespace

TEST_SUITE_BEGIN("nvidia_smi_query");

TEST_CASE("the text and the XML of one GPU say the same") {
  std::vector<Report> reports = parse(capture("h100/nvidia-smi-q.txt"));
  REQUIRE(reports.size() == 1);
  CHECK(reports[0].notes.empty());
  CHECK(std::exchange(reports[0].devices.at(0).process_count, std::nullopt) ==
        0U);  // Only the text is read for it.
  CHECK(reports[0].devices.at(0).memory_total_mib == 81559);
  CHECK(reports[0].devices.at(0).ecc_uncorrected_errors == 0);
  CHECK(fact_differences(parse(capture("h100/nvidia-smi-q.xml")), reports) == "");
}

TEST_CASE("eight GPUs are one report, however long their lists of clocks and processes") {
  const std::string text = capture("h100/nvidia-smi-q.txt");
  for (const std::string& node :
       {eight_gpus(text, "GPU 0000", "            Graphics    : 1980 MHz\n"),
        eight_gpus(text, "GPU 0000", "        Process ID : 7\n            Used GPU Memory : 5 MiB\n"),
        eight_gpus(capture("h100/nvidia-smi-q.xml"), "<gpu id",
                   "<supported_graphics_clock>1980 MHz</supported_graphics_clock>\n")}) {
    const std::vector<Report> reports = parse(node);
    REQUIRE(reports.size() == 1);
    CHECK_FALSE(reports[0].cut_off());
    REQUIRE(reports[0].devices.size() == 8);
    for (const Device& device : reports[0].devices)
      CHECK(device.memory_total_mib == 81550 + device.pci_bus.value_or(0));
  }
}

TEST_CASE("lines after a gap are dropped if a GPU went missing with it") {
  const std::string text = query("610-mig-and-reset");
  const std::vector<Report> reports =
      parse(text.substr(0, text.find("    GPU UUID")) + text.substr(text.rfind("    FB Memory Usage")));
  REQUIRE(reports.size() == 1);
  CHECK(reports[0].cut_off());
  CHECK(reports[0].devices.at(0).name == "NVIDIA A100-SXM4-80GB");
  CHECK_FALSE(reports[0].devices.at(0).memory_total_mib);
}

TEST_CASE("the driver's error in a field names its GPU, and one in a message does not") {
  const std::string text = capture("h100/nvidia-smi-q.txt");
  const std::string xml = capture("h100/nvidia-smi-q.xml");
  for (const std::string error : {"Unknown Error", "GPU is lost", "GPU requires reset"}) {
    for (const std::string& failed : {replaced(text, "37 C", error), replaced(text, "P0", error),
                                      replaced(xml, "37 C", error), replaced(xml, "P0", error)}) {
      const Report report = parse(failed).at(0);
      REQUIRE(report.has_note(NoteCode::device_failed));
      CHECK_HAS(report.notes.at(0).message, "H100 80GB HBM3 at 0000:00:06.0: " + error);
    }
  }
  for (const Report& report : parse(text + "Another program says: Unknown Error\n"))
    CHECK_FALSE(report.has_note(NoteCode::device_failed));
}

TEST_CASE("damage and cuts may cost a fact, but never change one") {
  for (const std::string& text : {query("304-windows"), query("610-mig-and-reset"),
                                  capture("h100/nvidia-smi-q.txt"), capture("h100/nvidia-smi-q.xml")}) {
    check_survives_damage(text);
    check_survives_cuts(text);
  }
  check_survives_hosts_in_turn(query("610-mig-and-reset"), capture("h100/nvidia-smi-q.txt"));
}

TEST_CASE("a terminal's wrap costs no fact, in a quotation too") {
  check_keeps_all_under_wraps(capture("h100/nvidia-smi-q.txt"));
  check_keeps_all_under_wraps(capture("h100/nvidia-smi-q.xml"));
}

TEST_CASE("a long name that is wrapped is whole or absent") {
  const std::string name = "NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition";
  const auto named = [&](const char* file) { return replaced(capture(file), "NVIDIA H100 80GB HBM3", name); };
  const std::string tab_as_one_column =
      replaced(hard_wrapped(replaced(named("h100/nvidia-smi-q.xml"), "\t", "~"), 60), "~", "\t");
  const std::string with_other_line =
      replaced(hard_wrapped(named("h100/nvidia-smi-q.txt"), 40), "6000 Bla\n", "6000 Bla\ndone\n");
  for (const std::string& text : {tab_as_one_column, with_other_line}) {
    const std::string found = parse(text).at(0).devices.at(0).name;
    CHECK_MESSAGE((found.empty() || found == name), found);
  }
}

TEST_SUITE_END();

}  // namespace gpureport::testing::nvidia_smi_query_test
