#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "text/byte_source.hpp"

namespace gpureport {

/// A file, or standard input for "-". It is read and not mapped, so one that shrinks is an error and no
/// crash.
class File : public ByteSource {
 public:
  explicit File(const std::string& path);
  ~File() override;
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  std::size_t read(std::span<char> buffer) override;
  std::optional<PromisedText> promise_lines(std::span<char> buffer) override;
  [[nodiscard]] bool at_end() const override { return ended_ || position_ == size_; }

  /// Known for an ordinary file.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

 private:
  /// A pipe can only be read where it stands.
  [[nodiscard]] std::size_t read_at(std::uint64_t position, std::span<char> buffer) const;

  int descriptor_;
  std::optional<std::uint64_t> size_;  ///< When it was opened.
  std::uint64_t position_ = 0;
  bool ended_ = false;
};

}  // namespace gpureport
