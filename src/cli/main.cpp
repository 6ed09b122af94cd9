#include <cstdlib>
#include <exception>
#include <new>

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

int main(int argc, char** argv) {
  using namespace gpureport;
  // The copies use one stream, and a context with one work queue instead of eight is made 90 ms sooner.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);  // NOLINT(concurrency-mt-unsafe): there is one thread yet.
  try {
    const auto arguments = read_arguments({argv + std::min(argc, 1), argv + argc});
    return static_cast<int>(arguments ? arguments->command(*arguments) : Exit::yes);
  } catch (const std::bad_alloc&) {
    complain("out of memory; split the input, or parse it with --no-fold");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return static_cast<int>(Exit::unanswered);
}
