
#include "gpureport/error.hpp"
#include "gpureport/parse.hpp"
#include "input/file.hpp"
#include "input/list_files.hpp"
#include "input/pipeline.hpp"
#include "parse/stages.hpp"
#include "record/limits.hpp"

#include <ranges>

namespace gpureport {
namespace {

/// Hosts that write in turn end their reports together. That gives one chunk the work of many, and the other
/// threads would wait for it.
void parse_segments(const Stages& stages, Chunk& chunk, unsigned threads) {
  constexpr std::size_t most_bytes_for_one_thread = 2 * ParseOptions().chunk_bytes;
  constexpr std::size_t segments_per_batch = 4;
  std::size_t bytes = 0;
  for (const Segment& segment : chunk.segments) bytes += segment.page.text.size();
  if (bytes <= most_bytes_for_one_thread) return stages.parse(chunk);
  Pipeline::run(threads, [&](Pipeline::Batch& batch) {
    std::span<Segment> mine;
    batch.in_order([&] { mine = batch.share_of(std::span(chunk.segments), segments_per_batch); });
    stages.parse(chunk, mine);
  });
}

/// Each thread carries one chunk through all the stages.
FileOutcome parse_on_threads(std::unique_ptr<ByteSource> bytes, const std::string& name,
                             const Receiver& receiver, const ParseOptions& options) {
  using Buffer = std::array<char, limits::line_bytes>;
  Stages stages(std::move(bytes), name, receiver, options);
  const unsigned threads = thread_count(options.threads);
  Pipeline::run(threads, [&](Pipeline::Batch& batch) {
    // Not zeroed, so that a short input touches few of its pages.
    thread_local const auto buffer = std::make_unique_for_overwrite<Buffer>();
    Chunk chunk;
    batch.in_order([&] {
      stages.read(chunk, *buffer);
      if (chunk.is_last) batch.set_last();
    });
    stages.scan(chunk, threads);
    batch.in_order([&] { stages.route(chunk); });
    parse_segments(stages, chunk, threads);
    batch.in_order([&] { stages.collect(chunk); });
  });
  return std::move(stages).finish();
}

/// Small files are shared out among the threads; a large one has all of them in its turn.
enum class Sizes : bool { only_small, any };

/// Nothing if the file is not of those sizes.
std::optional<FileOutcome> read_file(const ListedFile& file, Sizes sizes, const Receiver& receiver,
                                     const ParseOptions& options) {
  constexpr std::uint64_t small_bytes = std::uint64_t{128} << 10U;
  if (!file.error.empty()) return FileOutcome{.name = file.path, .error = file.path + ": " + file.error};
  if (file.is_empty_folder) return FileOutcome{.name = file.path};
  // Opening a pipe may wait for its writer.
  if (sizes == Sizes::only_small && (!file.is_regular || file.path.ends_with(".gz"))) return std::nullopt;
  std::unique_ptr<File> bytes;
  try {
    bytes = std::make_unique<File>(file.path);
  } catch (const Error& error) {
    return FileOutcome{.name = file.path, .error = file.path + ": " + error.what()};
  }
  if (sizes == Sizes::only_small && bytes->size().value_or(0) > small_bytes) return std::nullopt;
  return parse_on_threads(std::move(bytes), file.path, receiver, options);
}

/// Appends all reports to `reports`, and throws a file's error.
Receiver collect_into(std::vector<Report>& reports) {
  Receiver receiver;
  receiver.reports = [&reports](std::vector<Report> more) {
    reports.append_range(std::views::as_rvalue(more));
  };
  receiver.file_done = [](const FileOutcome& outcome) {
    if (!outcome.error.empty()) throw Error(outcome.error_code, outcome.error);
  };
  return receiver;
}

}  // namespace

std::vector<Report> parse(std::string_view text, const std::string& name, const ParseOptions& options) {
  auto bytes = std::make_unique<MemorySource>();
  bytes->feed(text);
  bytes->close();
  std::vector<Report> reports;
  const Receiver receiver = collect_into(reports);
  receiver.file_done(parse_on_threads(std::move(bytes), name, receiver, options));
  return reports;
}

void read(std::span<const std::string> paths, const Receiver& receiver, const ParseOptions& options) {
  constexpr std::size_t files_per_batch = 32;
  const std::vector<ListedFile> files = list_files(paths);
  ParseOptions one_thread = options;
  one_thread.threads = 1;

  Pipeline::run(thread_count(options.threads), [&](Pipeline::Batch& batch) {
    std::span<const ListedFile> mine;
    batch.in_order([&] { mine = batch.share_of(std::span(files), files_per_batch); });

    std::vector<Report> reports;
    std::vector<FileOutcome> outcomes;
    const Receiver hold_back = collect_into(reports);
    for (; !mine.empty(); mine = mine.subspan(1)) {
      auto outcome = read_file(mine.front(), Sizes::only_small, hold_back, one_thread);
      if (!outcome) break;
      outcomes.push_back(std::move(*outcome));
    }

    batch.in_order([&] {
      if (!reports.empty()) receiver.reports(std::move(reports));
      for (const FileOutcome& outcome : outcomes) {
        receiver.progress(outcome.name, outcome.bytes);
        receiver.file_done(outcome);
      }
      for (const ListedFile& file : mine) {
        if (const auto outcome = read_file(file, Sizes::any, receiver, options)) receiver.file_done(*outcome);
      }
    });
  });
}

std::vector<Report> read(const std::string& path, const ParseOptions& options) {
  std::vector<Report> reports;
  read({&path, 1}, collect_into(reports), options);
  return reports;
}

}  // namespace gpureport
