// Odd and hostile input. These are sized to be quick; were the cost quadratic, they would never end.

#include "gpureport/error.hpp"
#include "input/file.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace gpureport::testing::hostile_test {
namespace {

std::string repeated(std::string_view pattern, std::size_t times) {
  std::string text;
  for (std::size_t index = 0; index < times; ++index) text += formatted(fmt::runtime(pattern), index);
  return text;
}

}  // namespace

TEST_SUITE_BEGIN("hostile");

TEST_CASE("a report is still found after any flood") {
  const std::string report = capture("h100/deviceQuery.txt");
  for (const char* pattern : {"x",
                              "7",
                              "1  ",
                              "1\n\n",
                              " ",
                              "(",
                              "\\\"",
                              "<span ",
                              "\x1b[",
                              "Device 0:\n",
                              "Warp size: ",
                              "Peer access from ",
                              "[req{}] Warp size: 3\n",
                              "\"reports\": [",
                              "Device {}: \"",
                              "Warp size:\n{}\n",
                              "At line:1 char:",
                              "Warp size: 32 | Warp size: 32 | ",
                              "Warp size: 32\tWarp size: 32\n",
                              "[-",
                              "\x1b[31m",
                              "1,000,",
                              ". "}) {
    const std::vector<Report> reports = parse("Warp size: " + repeated(pattern, 100'000) + "\n\n" + report);
    REQUIRE_MESSAGE(!reports.empty(), pattern);
    CHECK_MESSAGE(reports.back().devices.at(0).memory_bus_bits == 5120, pattern);
  }
}

TEST_CASE("a line longer than the buffer loses no report") {
  const std::string one_line = replaced(capture("h100/deviceQuery.txt"), "\n", " ");
  REQUIRE(parse(one_line).at(0).devices.at(0).compute_mode);
  for (std::size_t before = (1U << 20U) - 2400; before < 1U << 20U; before += 397) {
    CHECK(facts_of(parse("\n" + std::string(before, '.') + ' ' + one_line)) == facts_of(parse(one_line)));
  }
}

TEST_CASE("distinct fragments fold in linear time") {
  const std::string text =
      repeated("L2 Cache Size: {} bytes\nWarp size: 32\nTexture alignment: 512 bytes\n", 20'000) +
      repeated(
          "Memory Bus Width: 64-bit\nL2 Cache Size: {} bytes\nWarp size: 32\nTexture alignment: 512 "
          "bytes\n\n",
          20'000);
  const std::vector<Report> reports = parse(text);
  CHECK(reports.size() == 20'000);
  CHECK(std::ranges::all_of(reports,
                            [](const Report& report) { return report.devices.at(0).memory_bus_bits == 64; }));
}

TEST_CASE("a long run of device blocks without banners is cut between them") {
  const std::string block = "Device 0: \"GPU X{}\"\nMemory Bus Width: 64-bit\nTexture alignment: 512 bytes\n";
  const std::vector<Report> reports = parse(repeated(block, 60'000));
  CHECK(reports.size() == 60'000);
  CHECK(std::ranges::all_of(
      reports, [](const Report& report) { return report.devices.at(0).texture_alignment_bytes == 512; }));
}

TEST_CASE("endless digits are no number") {
  const Device device =
      parse("Device 0: \"T4\"\nMemory Bus Width: 256-bit\nL2 Cache Size: " + std::string(9999, '9') +
            " bytes\nWarp size: 32\n")
          .at(0)
          .devices.at(0);
  CHECK_FALSE(device.l2_cache_bytes);
}

TEST_CASE("deep or wide JSON is read up to its limit, and refused past it") {
  const std::string head = R"({"schema":"gpureport/1","kind":"device_query","devices":)";
  const auto deep = [&](std::size_t levels) {
    return head + R"([],"_own":)" + repeated("[", levels - 1) + repeated("]", levels - 1) + '}';
  };
  const auto wide = [&](std::size_t keys) {
    return head + R"([{"extra":{)" + repeated(R"("k{}":"v",)", keys - 1) + R"("last":"v"}}]})";
  };
  CHECK(parse(deep(32)).size() == 1);
  CHECK(parse(wide(1000)).at(0).devices.at(0).extra.size() == 1000);
  for (const std::string& text : {deep(33), deep(1'000'000), wide(1001), wide(100'000)})
    CHECK_THROWS_WITH_AS(parse(text), doctest::Contains("32 levels deep, or 1000 keys wide"), Error);
  CHECK_THROWS_WITH_AS(parse(head + "[" + repeated("{{}},", 2000) + "{}]}"),
                       doctest::Contains("1024 devices"), Error);
}

TEST_CASE("too many hosts at once are refused") {
  CHECK_THROWS_WITH_AS(parse(repeated("n{}: Warp size: 32\n", 101'000)),
                       doctest::Contains("hosts are writing at once"), Error);
}

TEST_CASE("random bytes hold no report") {
  Random random(5);
  std::string bytes = "Warp size: ";
  for (int index = 0; index < 500'000; ++index)
    bytes += index % 999 == 0 ? "Warp size:" : std::string(1, static_cast<char>(random.between(0, 255)));
  CHECK(parse(bytes).empty());
}

TEST_CASE("a file that shrinks while it is read is an error") {
  const Shell shell;
  shell.write("log", std::string(10'000, 'x'));
  File file(shell.path("log"));
  std::array<char, 4096> buffer{};
  file.read(buffer);
  std::filesystem::resize_file(shell.path("log"), 10);
  CHECK_THROWS_WITH_AS(file.read(buffer), doctest::Contains("shrank"), Error);
}

TEST_CASE("a file that shrinks before a thread has read its lines is an error") {
  const Shell shell;
  shell.write("log", std::string(10'000, '\n'));
  File file(shell.path("log"));
  std::array<char, 4096> buffer{};
  const auto promised = file.promise_lines(buffer);
  REQUIRE(promised);
  std::filesystem::resize_file(shell.path("log"), 10);
  CHECK_THROWS_WITH_AS(promised.value_or(PromisedText()).fill(), doctest::Contains("shrank"), Error);
}

TEST_CASE("broken gzip is an error that keeps what came before it") {
  const Shell shell;
  const Outcome cut = shell.run(
      "(cat $H100/deviceQuery.txt; seq 99999) | gzip | head -c 20000 | gpureport parse --fields name");
  check_refusal(cut, 2, "gzip data is cut off");
  CHECK(cut.out == "NVIDIA H100 80GB HBM3\n");
  check_refusal(shell.run("head -c 8M /dev/zero | gzip > z.gz; for i in $(seq 99); do cat z.gz; done > "
                          "bomb.gz; gpureport parse bomb.gz"),
                2, "500 times");
}

TEST_CASE("a loop of links is read once") {
  const Shell shell;
  const Outcome outcome = shell.run(
      "mkdir in; cp $H100/deviceQuery.txt in; ln -s . in/again; ln -s ../in in/more; mkfifo in/pipe; "
      "gpureport parse in --fields index");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "0\n");
}

TEST_SUITE_END();

}  // namespace gpureport::testing::hostile_test
