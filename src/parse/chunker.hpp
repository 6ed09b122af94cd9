// Cuts a source into chunks of whole lines.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "parse/byte_source.hpp"

namespace gpureport {

class Chunker {
 public:
  Chunker(ByteSource& source, std::size_t chunk_bytes) : source_(source), chunk_bytes_(chunk_bytes) {}

  /// The next chunk, in a buffer of `limits::line_bytes`. A longer line comes in pieces, which do not depend
  /// on how the source delivered it.
  std::string_view next(std::span<char> buffer);

  [[nodiscard]] bool at_end() const { return at_end_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Why the source ended early; what came before that is still delivered.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  std::size_t read(std::span<char> buffer);

  ByteSource& source_;
  std::size_t chunk_bytes_;
  std::string unfinished_line_;
  std::uint64_t bytes_ = 0;
  bool first_ = true;
  bool lines_end_in_cr_ = false;
  bool at_end_ = false;
  std::string error_;
};

}  // namespace gpureport
