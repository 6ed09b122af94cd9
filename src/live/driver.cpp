#include "live/driver.hpp"

#include "gpureport/live.hpp"

namespace gpureport {

void check(CUresult result, std::string_view symbol) {
  if (result == CUDA_SUCCESS) return;
  const char* text = nullptr;
  DriverCall<CUresult, const char**>(SharedLibrary("libcuda.so.1"), "cuGetErrorString")
      .attempt(result, &text);
  throw DriverError({std::string(symbol.substr(0, symbol.find("_v"))), static_cast<std::uint32_t>(result),
                     text != nullptr ? text : ""});
}

const Driver& Driver::instance() {
  static const Driver driver = [] {
    Driver loaded;
    if (const std::string& error = loaded.library_.error(); !error.empty()) {
      throw DriverError({.message = "no NVIDIA driver was found (" + error +
                                    "); install one, or give the container a GPU"});
    }
    loaded.init(0);
    return loaded;
  }();
  return driver;
}

}  // namespace gpureport
