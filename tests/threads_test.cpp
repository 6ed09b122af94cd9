// Speed never changes a result.
#include <atomic>
#include <stdexcept>

#include "formats/formats.hpp"
#include "input/pipeline.hpp"
#include "record/limits.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/shell.hpp"
#include "text/regions.hpp"

namespace gpureport::testing::threads_test {
namespace {

/// Damaged reports and interleaved hosts, with stretches of noise of every length between them.
std::string messy_log(std::uint32_t seed, int parts) {
  Random random(seed);
  std::string log;
  for (int part = 0; part < parts; ++part) {
    for (std::uint32_t lines = random.between(0, 400); lines != 0; --lines)
      log += "step " + std::to_string(lines) + ": device memory total 12.5\n";
    const std::array texts{machine_sample(random, random.pick(dialects)).text,
                           machine_sample(random, random.pick(dialects)).text};
    log += part % 4 == 0 ? interleaved(random, texts, std::array<std::string, 2>{"n1: ", "n2: "})
                         : randomly_damaged(texts[0], random).text + '\n';
  }
  return log;
}

}  // namespace

TEST_SUITE_BEGIN("threads");

TEST_CASE("hosts that all end at once are parsed side by side, in their order") {
  std::string log;
  for (int host = 0; host < 300; ++host)
    log += prefixed(capture("h100/nvidia-smi-q.txt"), "gpu" + std::to_string(host) + ": ");
  const std::vector<Report> reports = parse(log, "-", {.threads = 4});
  CHECK(reports.size() == 300);
  CHECK(reports == parse(log, "-", {.threads = 1}));
}

TEST_CASE("scanning or not, any chunk size and any thread count give the same bytes") {
  const std::string log = messy_log(1, 24);
  for (const bool fold : {true, false}) {
    const std::vector<Report> reports = parse(log, "-", {.fold = fold, .threads = 1, .scan = false});
    REQUIRE(reports.size() >= 48);
    // A chunk of one byte grows to one line, which puts a boundary between every two lines.
    for (const std::size_t chunk_bytes : {1U, 61U, 4096U, 1U << 20U}) {
      for (const unsigned threads : {1U, 2U, 7U}) {
        CHECK(to_json(parse(log, "-", {.fold = fold, .threads = threads, .chunk_bytes = chunk_bytes})) ==
              to_json(reports));
      }
    }
  }
}

TEST_CASE("lines that are routed before their turn give the same reports, whatever stands around them") {
  const std::string whole = capture("h100/deviceQuery.txt");
  Random random(6);
  std::string log;
  while (log.size() <= limits::mebibyte) log += whole;  // The first lines always wait for their turn.
  for (int part = 0; part < 40; ++part)
    log += whole + whole + randomly_damaged(machine_sample(random, random.pick(dialects)).text, random).text +
           '\n';
  log += whole + whole + "gpu07: bash: deviceQuery: command not found\n" + whole + whole;
  log += messy_log(7, 2) + whole + whole + whole;
  const std::vector<Report> reports = parse(log, "-", {.fold = false, .threads = 1});
  for (const std::size_t chunk_bytes : {9'000U, 40'000U})
    CHECK(parse(log, "-", {.fold = false, .threads = 4, .chunk_bytes = chunk_bytes}) == reports);
}

TEST_CASE("whole reports are routed before their turn, up to the first host") {
  const auto routed_ahead = [](std::string_view text) {
    ScannedChunk chunk{.text = text};
    chunk.scan(lexicon().scanner(), true);
    return Regions::route_ahead(chunk, lexicon()).segments.size();
  };
  const std::string whole = capture("h100/deviceQuery.txt");
  CHECK(routed_ahead(whole + whole + whole) == 2);
  CHECK(routed_ahead(whole + whole + "==> gpu07.txt <==\n" + whole) == 1);
}

TEST_CASE("threads that read a file side by side give the same reports, with lines of any length") {
  const Shell shell;
  const std::string log = messy_log(3, 6) + std::string(9000, 'x') + messy_log(4, 6);
  shell.write("log", log);
  const std::vector<Report> reports = parse(log, shell.path("log"));
  REQUIRE(reports.size() >= 24);
  for (const std::size_t chunk_bytes : {1U, 61U, 1500U, 4096U})
    CHECK(read(shell.path("log"), {.threads = 3, .chunk_bytes = chunk_bytes}) == reports);
}

TEST_CASE("the two ends of a label on different lines are no label, in a chunk of any size") {
  const std::string log =
      "alpha:nnot be loaded\nalpha:Result= FAIL\nalpha:CUDA Capabilityadings\n inor version number";
  CHECK(parse(log) == parse(log, "-", {.chunk_bytes = 1}));
  CHECK(parse(log) == parse(log, "-", {.scan = false}));
}

TEST_CASE("a file, a pipe, gzip and UTF-16 give the same bytes") {
  const Shell shell;
  shell.write("log", messy_log(2, 100));
  const auto records = [&](const std::string& command) {
    return shell.run(command + R"( -f jsonl | sed 's/"file":"[^"]*"/"file":"-"/g')").out;
  };
  const std::string expected = records("gpureport parse -j1 log");
  REQUIRE(lines_of(expected).size() >= 200);
  CHECK(records("gpureport parse -j5 log") == expected);
  CHECK(records("dd if=log bs=509 status=none | gpureport parse -j3") == expected);
  CHECK(records("(head -c 99999 log | gzip; tail -c +100000 log | gzip) > log.gz; gpureport parse log.gz") ==
        expected);
  CHECK(records("iconv -f UTF-8 -t UTF-16 log | gpureport parse") == expected);
}

TEST_CASE("bytes that are fed in pieces of any size give the same reports") {
  const Shell shell;
  const std::string log = "\U0001F680 " + messy_log(5, 3);
  shell.write("log", log);
  shell.prepare(
      "iconv -t UTF-16 log > wide; gzip -k log wide; (printf '\\376\\377'; iconv -t UTF-16BE log) > big");
  const std::vector<Report> expected = parse(log);
  REQUIRE(expected.size() >= 6);
  for (const char* name : {"log", "log.gz", "wide", "wide.gz", "big"}) {
    const std::string bytes = read_file(shell.path(name));
    for (const std::size_t piece : {1U, 7U, 1U << 20U}) {
      std::vector<Report> found;
      std::string error = "not finished";
      Parser parser("-",
                    {[&](std::vector<Report> more) { std::ranges::move(more, std::back_inserter(found)); },
                     [&](const FileOutcome& outcome) { error = outcome.error; }});
      for (std::size_t at = 0; at < bytes.size(); at += piece)
        parser.feed(std::string_view(bytes).substr(at, piece));
      std::move(parser).finish();
      CHECK(error.empty());
      CHECK_MESSAGE(found == expected, name, " in pieces of ", piece);
    }
  }
}

TEST_CASE("many files come in the order of their names on any number of threads") {
  const Shell shell;
  Random random(3);
  for (int file = 0; file < 150; ++file) {
    shell.write("in/" + std::to_string(file % 7) + "/" + std::to_string(file),
                file == 70 ? messy_log(4, 20) : machine_sample(random, Dialect::cuda13).text);
  }
  const std::string expected = shell.run("gpureport parse -j1 -f csv $(find in -type f | LC_ALL=C sort)").out;
  REQUIRE(lines_of(expected).size() > 150);
  CHECK(shell.run("gpureport parse -j4 -f csv in").out == expected);
}

TEST_CASE("an exception on any thread stops the pipeline and reaches the caller") {
  std::atomic<int> started = 0;
  const auto work = [&](Pipeline::Batch& batch) {
    batch.in_order([&] { ++started; });
    batch.in_order([&] {
      if (started >= 50) throw std::range_error("full");
    });
  };
  CHECK_THROWS_AS(Pipeline::run(4, work), std::range_error);
  CHECK(started < 60);
}

TEST_SUITE_END();

}  // namespace gpureport::testing::threads_test
