#include <sys/stat.h>

#include "gpureport/error.hpp"
#include "gpureport/parse.hpp"
#include "input/list_files.hpp"
#include "input/open_text.hpp"
#include "parse/parse_source.hpp"
#include "support/pipeline.hpp"

namespace gpureport {
namespace {

FileOutcome read_file(const ListedFile& file, const Receiver& receiver, const ParseOptions& options) {
  if (!file.error.empty()) return {.name = file.path, .error = file.path + ": " + file.error};
  std::unique_ptr<ByteSource> source;
  try {
    source = open_text(file.path);
  } catch (const Error& error) {
    return {.name = file.path, .error = file.path + ": " + error.what()};
  }
  return parse_source(*source, file.path, receiver, options);
}

/// Small files are shared out among the threads; a large one has all of them in its turn.
bool is_small(const std::string& path) {
  constexpr off_t small_bytes = off_t{128} << 10U;
  struct stat status {};
  return path != "-" && !path.ends_with(".gz") && stat(path.c_str(), &status) == 0 &&
         S_ISREG(status.st_mode) && status.st_size <= small_bytes;
}

}  // namespace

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
    for (; !mine.empty() && is_small(mine.front().path); mine = mine.subspan(1)) {
      outcomes.push_back(read_file(mine.front(), hold_back, one_thread));
    }

    batch.in_order([&] {
      if (!reports.empty()) receiver.reports(std::move(reports));
      for (const FileOutcome& outcome : outcomes) {
        receiver.progress(outcome.name, outcome.bytes);
        receiver.file_done(outcome);
      }
      for (const ListedFile& file : mine) receiver.file_done(read_file(file, receiver, options));
    });
  });
}

std::vector<Report> read(const std::string& path, const ParseOptions& options) {
  std::vector<Report> reports;
  read({&path, 1}, collect_into(reports), options);
  return reports;
}

}  // namespace gpureport
