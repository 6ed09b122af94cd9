#include "formats/formats.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/survival.hpp"

namespace gpureport::testing::torch_environment_test {
namespace {

std::string collect_env(const std::string& name) {
  return read_file(source_folder / "testdata/dialects" / ("collect-env-" + name + ".txt"));
}

std::vector<std::string> all_layouts() {
  return {capture("h100/collect_env.txt"), collect_env("cpu-build-wsl"), collect_env("vllm")};
}

Report report_of(const std::string& version, const std::string& cuda, const std::string& more) {
  return parse("PyTorch version: " + version +
               "\nIs debug build: False\nCUDA used to build PyTorch: " + cuda + '\n' + more + '\n')
      .at(0);
}

}  // namespace

TEST_SUITE_BEGIN("torch_environment");

TEST_CASE("a build has no CUDA only where CUDA could be expected") {
  CHECK(report_of("2.4.0", "12.1", "").torch_has_cuda == true);
  CHECK(report_of("2.4.0+cpu", "None", "OS: Debian GNU/Linux 12").torch_has_cuda == false);
  CHECK(report_of("2.4.0", "Could not collect", "OS: Microsoft Windows 11").torch_has_cuda == false);
  CHECK_FALSE(report_of("2.4.0", "None", "OS: macOS 14.5 (arm64)").torch_has_cuda.has_value());
  CHECK_FALSE(report_of("2.4.0", "N/A", "ROCM used to build PyTorch: 6.1.40091").torch_has_cuda.has_value());
  CHECK_FALSE(report_of("2.6.0+xpu", "None", "").torch_has_cuda.has_value());
  CHECK_FALSE(report_of("2.6.0", "None", "Is XPU available: True").torch_has_cuda.has_value());
  CHECK_FALSE(report_of("2.1.0+cpu", "None", "[pip3] torch-npu==2.1.0").torch_has_cuda.has_value());
}

TEST_CASE("the platform is Python's, or the system's where the script is too old to print that") {
  const auto platform = [](const std::string& lines) { return report_of("1.8.0", "11.1", lines).platform; };
  CHECK(platform("Python platform: Linux-5.15.136-tegra-aarch64-with-glibc2.35") == Platform::jetson);
  CHECK(platform("Python platform: Linux-4.4.0-19041-Microsoft-x86_64-with-glibc2.29") == Platform::wsl);
  CHECK(platform("Python platform: Windows-10-10.0.19045-SP0") == Platform::windows);
  CHECK(platform("OS: Ubuntu 18.04\nIs CUDA available: Yes") == Platform::other_linux);
  CHECK_FALSE(platform("OS: Ubuntu 18.04\nPython platform: Linux-5.15.1").has_value());
}

TEST_CASE("a paste is cut off only if it lacks the GPU lines") {
  const std::string text = capture("h100/collect_env.txt");
  CHECK_FALSE(parse(text.substr(0, text.find("cuDNN"))).at(0).cut_off());
  CHECK(parse(text.substr(0, text.find("GPU models"))).at(0).cut_off());
}

TEST_CASE("two runs in a row stay apart, and a script's own lines are none") {
  CHECK(parse(collect_env("cpu-build-wsl") + collect_env("vllm")).size() == 2);
  CHECK(parse("PyTorch version: 2.4.0\nIs CUDA available: True\nCUDA runtime version: 12.1\n").empty());
  CHECK(parse("Is debug build: {debug}\nCUDA used to build PyTorch: {cuda}\n").empty());
}

TEST_CASE("what is printed reads back the same") {
  for (const std::string& text : all_layouts()) {
    const Report report = parse(text).at(0);
    std::string printed;
    append_as_printed(printed, report);
    CHECK(fact_differences(parse(printed), {report}) == "");
    CHECK(parse(printed).at(0).platform == report.platform);
  }
}

TEST_CASE("damage and cuts may cost a fact, but never change one") {
  for (const std::string& text : all_layouts()) {
    check_survives_damage(text);
    check_survives_cuts(text);
  }
  check_survives_hosts_in_turn(collect_env("cpu-build-wsl"), collect_env("vllm"));
}

TEST_CASE("a terminal's wrap costs no fact, in a quotation too") {
  check_keeps_all_under_wraps(capture("h100/collect_env.txt"));
}

TEST_SUITE_END();

}  // namespace gpureport::testing::torch_environment_test
