#pragma once

#include <dlfcn.h>

#include <string>

namespace gpureport {

/// A library that may be absent. It is never unloaded: NVIDIA's start threads that outlive their calls.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY)) {
    if (handle_ == nullptr)
      error_ = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread.
  }

  /// Empty if the library was loaded.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// Null if the library or the symbol is absent.
  template <class Function>
  [[nodiscard]] Function* find(const char* symbol) const {
    return handle_ != nullptr ? reinterpret_cast<Function*>(dlsym(handle_, symbol)) : nullptr;
  }

 private:
  void* handle_;
  std::string error_;
};

}  // namespace gpureport
