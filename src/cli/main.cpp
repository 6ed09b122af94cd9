#include <exception>
#include <new>

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

int main(int argc, char** argv) {
  using namespace gpureport;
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
