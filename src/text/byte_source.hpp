#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace gpureport {

/// Text that is in its buffer once `fill`, if there is one, was called. Any thread may do that. It throws
/// Error.
struct PromisedText {
  std::string_view text;
  std::function<void()> fill;
};

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Fills the start of the buffer with what is ready, and returns how much. Zero means the end, or that a
  /// source which cannot wait has to be fed more. Throws Error.
  virtual std::size_t read(std::span<char> buffer) = 0;

  /// Passes over whole lines that fit the buffer, and are not the last, so that several threads can read at
  /// once. Nothing if the source cannot; then `read` gives them.
  virtual std::optional<PromisedText> promise_lines(std::span<char> /*buffer*/) { return std::nullopt; }

  /// Whether it is known that nothing more will come.
  [[nodiscard]] virtual bool at_end() const = 0;
};

class MemorySource : public ByteSource {
 public:
  /// The bytes that were fed before must have been read.
  void feed(std::string_view bytes) { rest_ = bytes; }
  void close() { closed_ = true; }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t size = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(size);
    return size;
  }

  [[nodiscard]] bool at_end() const override { return closed_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool closed_ = false;
};

}  // namespace gpureport
