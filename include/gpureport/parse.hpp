// Finding reports in text, and in files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpureport/error.hpp"
#include "gpureport/report.hpp"

namespace gpureport {

struct ParseOptions {
  /// Folds copies of a report into one. Without it each report is delivered as soon as it ends.
  bool fold = true;

  // These change the speed and never the result.
  unsigned threads = 0;  ///< Zero for one on each core, up to eight.
  std::size_t chunk_bytes = std::size_t{256} << 10U;
  bool scan = true;  ///< Skips text that is far from any label, instead of taking it line by line.

  /// Gives each report in a text its `origins`.
  bool origins = false;
};

/// What became of one file, or of an empty folder, whose name then ends in a slash.
struct FileOutcome {
  std::string name;
  std::uint64_t bytes = 0;
  std::size_t reports = 0;
  std::string error;  ///< The first thing that could not be read. What could be is still delivered.
  ErrorCode error_code = ErrorCode::io;  ///< Means nothing without an `error`.
};

/// Where `read` delivers. Calls come one at a time and in order, though not all on the same thread.
struct Receiver {
  std::function<void(std::vector<Report>)> reports = [](const std::vector<Report>&) {};
  std::function<void(const FileOutcome&)> file_done = [](const FileOutcome&) {};
  std::function<void(std::string_view file, std::uint64_t bytes)> progress = [](auto, auto) {};

  /// The input in pieces, unpacked and decoded, as its lines are numbered.
  std::function<void(std::string_view)> text = [](std::string_view) {};
};

/// Parses one input that arrives in pieces of any size. It opens no file and starts no thread.
class Parser {
 public:
  Parser(const std::string& name, Receiver receiver, const ParseOptions& options = {});
  ~Parser();
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  /// The bytes may be text in UTF-8 or UTF-16, gzip, or this library's JSON.
  void feed(std::string_view bytes);

  /// Delivers the reports that were held back, which when folding are all, and then the outcome, which holds
  /// any error.
  void finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The reports in the bytes of one input, which are as for Parser. Throws Error if any of it cannot be read.
std::vector<Report> parse(std::string_view text, const std::string& name = "-",
                          const ParseOptions& options = {});

/// The reports in a file, a folder or "-", standard input. Throws Error if any of it cannot be read.
std::vector<Report> read(const std::string& path, const ParseOptions& options = {});

/// Reads all that can be read, in bounded memory.
void read(std::span<const std::string> paths, const Receiver& receiver, const ParseOptions& options = {});

}  // namespace gpureport
