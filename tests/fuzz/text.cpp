#include <cstdint>

#include "exercise.hpp"
#include "gpureport/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gpureport;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  std::vector<Report> reports;
  try {
    reports = parse(text, "-", {.threads = 1});
  } catch (const Error&) {
    return 0;
  }
  testing::require(reports == parse(text, "-", {.threads = 1, .chunk_bytes = 1 + size % 97, .scan = false}));
  testing::exercise(reports, size);
  return 0;
}
