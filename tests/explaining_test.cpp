#include "gpureport/explain.hpp"
#include "render/findings.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"

namespace gpureport::testing {
namespace {

std::string h100_with(std::string_view from, std::string_view to) {
  return replaced(capture("h100/deviceQuery.txt"), from, to);
}
std::string speeds_with(std::string_view from, std::string_view to) {
  return replaced(capture("h100/bandwidthTest.txt"), from, to);
}
std::string fixture(const char* name) { return read_file(source_folder / "testdata/dialects" / name); }

/// A line for each finding: "severity code: message advice".
std::string findings(const std::string& text) {
  std::string lines;
  const std::string manual = read_file(source_folder / "docs/findings.md");
  for (const Finding& finding : explain(machines(parse(text)))) {
    CHECK_FALSE(finding.evidence.empty());
    CHECK_FALSE(finding.sources.empty());
    CHECK_MESSAGE(contains(manual, '`' + finding.code + '`'), finding.code);
    lines += std::string(name_of(finding.severity)) + ' ' + finding.code + ": " + finding.message + ' ' +
             finding.advice + '\n';
  }
  return lines;
}

}  // namespace

TEST_SUITE_BEGIN("explaining");

TEST_CASE("healthy reports get no problem and no warning") {
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_folder / "testdata/captures")) {
    if (entry.is_directory() || contains(entry.path().native(), "no-device")) continue;
    for (const std::string& line : lines_of(findings(read_file(entry.path()))))
      CHECK_MESSAGE(line.starts_with("info"), line);
  }
}

TEST_CASE("failures are explained in either numbering, worst first") {
  const std::string text = findings(capture("h100/deviceQuery.txt") + fixture("failures.txt"));
  CHECK(text.starts_with("problem run_failed"));
  CHECK_HAS(text, "Since CUDA 10.1 this is error 100");
  CHECK_HAS(text, "nvidia_uvm");
  CHECK_HAS(text, "problem no_device: No CUDA device was found; the sample says PASS");
  CHECK_HAS(findings(fixture("environment.txt")), "problem nvidia_smi_failed");
  CHECK_HAS(findings(h100_with("number:    9.0", "number: 9999.9999")), "problem emulation_device");
}

TEST_CASE("driver, toolkit and GPU are held against each other") {
  const auto with_versions = [](const std::string& versions, const char* capability) {
    return findings(
        replaced(h100_with("13.0 / 13.0", versions), "number:    9.0", std::string("number: ") + capability));
  };
  CHECK_HAS(with_versions("12.2 / 12.4", "9.0"), "info minor_version_compatibility");
  CHECK_LACKS(with_versions("12.2 / 12.4", "9.0"), "problem");
  CHECK_HAS(with_versions("11.8 / 12.0", "9.0"), "Install driver 525.60.13 or later");
  CHECK_HAS(with_versions("10.0 / 10.1", "7.5"), "problem runtime_too_new");
  CHECK_HAS(with_versions("13.0 / 13.0", "6.1"), "problem toolkit_dropped_gpu");
  CHECK_HAS(with_versions("11.4 / 11.4", "3.5"),
            "CUDA 5.0 to 11.8 can build for it, and its last driver branch is 470");
  CHECK_HAS(with_versions("12.0 / 12.0", "8.9"), "-arch=sm_89, or with CMAKE_CUDA_ARCHITECTURES=89");
  CHECK_HAS(with_versions("15.0 / 15.0", "14.0"), "info unknown_capability");
  CHECK_LACKS(with_versions("15.0 / 15.0", "14.0"), "sm_");
  CHECK_HAS(findings(fixture("environment.txt")), "Programs built with CUDA 12.1 do not run on this driver");
}

TEST_CASE("numbers that the sample got wrong are named") {
  const std::string windows = findings(fixture("demo-suite-windows.txt"));
  CHECK_HAS(windows, "has 3584 cores, not 1792");
  CHECK_HAS(windows, "info zu_bytes");
  CHECK_HAS(windows, "info toolkit_predates_gpu");
  CHECK_HAS(findings("Cuda compilation tools, release 10.2, V10.2.89\n" + fixture("demo-suite-windows.txt")),
            "warning toolkit_predates_gpu");
  CHECK_HAS(windows, "raise TdrDelay");
  CHECK_HAS(findings(fixture("cuda3-unknown-cores.txt")), "has 960 cores");
  CHECK_HAS(findings(replaced(h100_with("2619", "13"), "Host Memory:            No", "Host Memory: Yes")),
            "tegra_memory_clock");
  CHECK_HAS(findings(h100_with("81079 MBytes (85017493504", "4096 MBytes (4294967295")), "memory_wrapped");
  CHECK_HAS(findings(h100_with("with 3 copy", "with 1559316080 copy")), "warning shifted_fields");
}

TEST_CASE("settings are explained") {
  CHECK_HAS(findings(fixture("future-lines.txt")), "problem compute_prohibited");
  CHECK_HAS(findings(fixture("cuda3-unknown-cores.txt")), "info compute_exclusive");
  CHECK_HAS(findings(replaced(h100_node(3), "(GPU2) : Yes", "(GPU2) : No")), "uneven_peer_access");
  CHECK_LACKS(findings(h100_node(3)), "uneven_peer_access");
  CHECK_HAS(findings("\"TdrLevel\"=dword:00000000\n\"TdrDelay\"=dword:00000020"),
            "watchdog is off, so a kernel that hangs freezes the display; its delay of 32 s");
}

TEST_CASE("bandwidth is judged only where the link's ceilings apply") {
  const std::string slow = replaced(speeds_with("49.0", "12.1"), "53.0", "12.9");
  CHECK_HAS(findings(capture("h100/bandwidthTest.txt")), "fits PCIe 5.0 x16, the most");
  CHECK_HAS(findings(slow),
            "warning slow_link: A pinned copy at 12.9 GB/s fits PCIe 3.0 x16 or 4.0 x8 or 5.0 x4");
  CHECK_HAS(findings(speeds_with("49.0", "20.0")), "warning lopsided");
  CHECK_HAS(findings(capture("h100/deviceQuery.txt") + capture("h100/bandwidthTest.txt")),
            "71% of the memory's peak of 3352.3 GB/s");
  CHECK_HAS(findings(capture("h100/deviceQuery.txt") + speeds_with("2369.0", "500.0")),
            "warning slow_memory");
  CHECK(findings(replaced(slow, "PINNED", "PAGEABLE")).starts_with("info pageable"));
  CHECK(findings(replaced(slow, "1 Device", "2 Device")).starts_with("info summed"));
  CHECK(findings(replaced(slow, "H100 80GB HBM3", "GH200 480GB")).empty());
  CHECK(findings(replaced(slow, "NVIDIA H100 80GB HBM3", "Orin")).empty());
  CHECK(findings(replaced(slow, "32000000", "100000")).empty());
}

TEST_SUITE_END();

}  // namespace gpureport::testing
