#include "inputs.hpp"

#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "support/ascii.hpp"
#include "support/damage.hpp"
#include "support/format.hpp"

namespace gpureport::bench {
namespace {

namespace fs = std::filesystem;
using namespace testing;

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::array build_log{
    "{0:05} compiling object kernels/gemm_{1}.cu for sm_90",
    "INFO step {0} loss=0.{1} grad_norm=1.{1} tokens/s={0}",
    "worker-{1} heartbeat ok, queue depth {0}, rss {0} MB",
    "PASS tests/storage/test_blocks.py::test_case_{0} ({1} ms)",
    "fetched {0} kB in {1}s from cache",
    "  File \"/srv/app/handlers.py\", line {0}, in dispatch",
};

/// Lines with the reports' own words, and now and then a whole anchor.
constexpr std::array near_misses{
    "Device {1}: total memory {0} MB, clock {0} MHz", "Maximum number of open files: {0}",
    "Texture cache: {0} entries, alignment {1}",      "Total amount of data sent per host: {0} bytes",
    "Bandwidth limit for transfer {0} is {1} MB/s",   "Result = {0}; CUDA runtime supports device {1}",
    "Concurrent requests: {1}, compute time {0} ms",  "kernel {0} used {1} registers per block: ok",
};

constexpr std::array training_log{"step {0}: CUDA memory allocated: {1} GB",
                                  "CUDA graph {1} replayed in {0} us",
                                  "using CUDA device 0, CUDA stream {0}"};

template <class Lines>
std::string noise(Random& random, const Lines& patterns, int lines) {
  std::string text;
  for (int line = 0; line < lines; ++line) {
    text += formatted("2027-05-06 11:{:02}:{:02}.{:03} ", random.between(0, 59), random.between(0, 59),
                      random.between(0, 999));
    text += formatted(fmt::runtime(random.pick(patterns)), random.between(0, 99'999), random.between(0, 99)) +
            '\n';
  }
  return text;
}

std::string report(Random& random, std::uint32_t gpus = 1) {
  return device_query_sample(random, Dialect::cuda13, gpus).text;
}

template <class Piece>
void fill(const fs::path& path, std::size_t bytes, Piece piece) {
  if (fs::exists(path)) return;
  std::ofstream file(path);
  do {
    file << piece();
  } while (std::cmp_less(static_cast<std::streamoff>(file.tellp()), bytes));
}

/// Nodes that are alike but for one in a hundred, 32 of them writing at a time.
std::string rack(Random& random, const std::string& usual, int& next_host) {
  std::vector<std::string> texts;
  std::vector<std::string> prefixes;
  for (int node = 0; node < 32; ++node) {
    texts.push_back(random.between(0, 99) == 0 ? replaced(usual, "13.0", "12.8") : usual);
    prefixes.push_back(formatted("node{:05}: ", next_host++));
  }
  return interleaved(random, texts, prefixes);
}

/// What a user would give ripgrep: the label of every line of every dialect.
std::string labels(Random& random) {
  std::set<std::string> found{"CUDA Device Query",     "CUDA Capable device", "CUDA Cores/MP",
                              "Peer access from",      "Result = PASS",       "Result = FAIL",
                              "Device Bandwidth",      "Host Bandwidth",      "Memory Transfers",
                              "Transfer Size (Bytes)", "bandwidthTest-"};
  for (const Dialect dialect : dialects) {
    for (const std::string& line : lines_of(device_query_sample(random, dialect, 1).text)) {
      if (line.starts_with("  ") && is_upper(line[2]))
        found.insert(line.substr(2, std::min({line.find(':'), line.find("  ", 2), line.find(" 1D=")}) - 2));
    }
  }
  return formatted("{}\n", joined(found, "\n"));
}

std::string table_sample(Random& random) {
  std::string text = "| NVIDIA-SMI 580.82.07    Driver Version: 580.82.07    CUDA Version: 13.0 |\n";
  for (int gpu = 0; gpu < 8; ++gpu) {
    text += formatted(
        "|   {0}  NVIDIA H200      On  | 00000000:{0}B:00.0 Off |          0 |\n"
        "| N/A   {1}C    P0    {2}W / 700W | {3}MiB / 143771MiB |  97%   Default |\n"
        "+--------------------------------+----------------------+--------------+\n",
        gpu, random.between(40, 75), random.between(100, 699), random.between(10'000, 99'999));
  }
  return text + '\n';
}

std::string csv_sample(Random& random) {
  std::string text;
  for (int gpu = 0; gpu < 8; ++gpu) {
    text += formatted("{}, NVIDIA H200, {}, {} MiB, 0, Not Active\n", gpu, random.between(40, 75),
                      random.between(10'000, 99'999));
  }
  return text;
}

std::string xid_line(Random& random) {
  return formatted("[{}.1] NVRM: Xid (PCI:0000:{}b:00): {}, pid={}, name=python\n", random.between(1, 99'999),
                   random.between(0, 7), random.pick(std::array{13, 31, 48, 79}), random.between(1, 99'999));
}

std::string matrix(Random& random, int gpus) {
  std::string text = "Unidirectional P2P=Enabled Bandwidth (P2P Writes) Matrix (GB/s)\n   D\\D";
  for (int to = 0; to < gpus; ++to) text += formatted("{:7}", to);
  for (int from = 0; from < gpus; ++from) {
    text += formatted("\n{:6}", from);
    for (int to = 0; to < gpus; ++to)
      text += formatted(" {}.25", from == to ? 2900 : random.between(740, 749));
  }
  return text + '\n';
}

std::string h100_output(std::string_view program) {
  std::ostringstream text;
  text << std::ifstream(formatted("{}/testdata/captures/h100/{}.txt", GPUREPORT_SOURCE_DIR, program)).rdbuf();
  return text.str();
}

/// What monitors and programs write for hours.
void write_long_logs(const fs::path& folder, Random& random) {
  fill(folder / "loop.log", 128 * mebibyte, [&] { return table_sample(random); });
  std::string heading =
      "index, name, temperature.gpu, memory.used [MiB], ecc.errors.uncorrected.volatile.total, "
      "clocks_event_reasons.hw_slowdown\n";
  fill(folder / "samples.csv", 32 * mebibyte,
       [&] { return std::exchange(heading, "") + csv_sample(random); });
  fill(folder / "xids.log", 64 * mebibyte, [&] { return xid_line(random); });
  fill(folder / "training.log", 128 * mebibyte,
       [&] { return noise(random, training_log, 1000) + xid_line(random); });

  const std::string query = h100_output("nvidia-smi-q");
  int host = 0;
  const auto node = [&] { return prefixed(query, formatted("node{:05}: ", host++)); };
  fill(folder / "queries.log", 10'000 * node().size(), node);
}

}  // namespace

void write_inputs(const fs::path& folder) {
  fs::create_directories(folder / "files");
  Random random(2027);
  const std::string ordinary = noise(random, build_log, 60'000);
  const std::string misleading = noise(random, near_misses, 60'000);
  const std::string node = report(random, 8);
  int hosts = 0;
  fill(folder / "labels.txt", 0, [&] { return labels(random); });
  fill(folder / "sparse.log", 512 * mebibyte, [&] { return ordinary + report(random); });
  fill(folder / "near-miss.log", 128 * mebibyte, [&] { return misleading + report(random); });
  fill(folder / "dense.log", 128 * mebibyte, [&] { return report(random); });
  fill(folder / "stamped.log", 64 * mebibyte,
       [&] { return prefixed(report(random), "2027-05-06T11:22:33.{:06}Z "); });
  fill(folder / "damaged.log", 32 * mebibyte, [&] {
    return randomly_damaged(machine_sample(random, random.pick(dialects)).text, random).text + '\n';
  });
  fill(folder / "fleet.log", 32 * mebibyte, [&] { return rack(random, node, hosts); });
  fill(folder / "cluster.log", 10'000 * prefixed(node, "node00000: ").size(),
       [&] { return rack(random, node, hosts); });
  fill(folder / "paste.txt", 30'000,
       [&] { return prefixed(hard_wrapped(report(random), 80), "{:4}. me@box:~$ "); });
  fill(folder / "bug-paste.txt", 0, [] {
    std::string text = "RuntimeError: CUDA error: no kernel image is available for execution on the device\n";
    for (const char* program :
         {"collect_env", "nvidia-smi", "deviceQuery", "deviceQueryDrv", "bandwidthTest-all",
          "bandwidthTest-range", "bandwidthTest-shmoo", "nvbandwidth", "nvidia-smi-q"})
      text += h100_output(program);
    return text;
  });
  for (int file = 0; file < 5000; ++file)
    fill(folder / "files" / formatted("node{:04}.txt", file), 0, [&] { return report(random); });
  fill(folder / "matrix.txt", 0, [&] { return matrix(random, 72); });
  write_long_logs(folder, random);
}

}  // namespace gpureport::bench
