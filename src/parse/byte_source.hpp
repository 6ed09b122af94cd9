#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace gpureport {

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Fills the start of the buffer with what is ready, and returns how much: zero only at the end.
  /// Throws Error.
  virtual std::size_t read(std::span<char> buffer) = 0;

  /// True if it is known, without waiting, that nothing more will come.
  virtual bool at_end() { return false; }
};

class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::string_view text) : rest_(text) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t size = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(size);
    return size;
  }

  bool at_end() override { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace gpureport
