// Cuts a source into chunks of whole lines.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gpureport/error.hpp"
#include "text/byte_source.hpp"

namespace gpureport {

class Chunker {
 public:
  Chunker(ByteSource& source, std::size_t chunk_bytes) : source_(source), chunk_bytes_(chunk_bytes) {}

  /// The next chunk, in a buffer of `limits::line_bytes`. A longer line comes in pieces, which do not depend
  /// on how the source delivered it. Nothing if the source has to be fed more; then call again with that
  /// buffer.
  std::optional<PromisedText> next(std::span<char> buffer);

  [[nodiscard]] bool at_end() const { return at_end_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Why the source ended early; what came before that is still delivered.
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  [[nodiscard]] std::span<char> one_chunk_of(std::span<char> buffer) const;
  std::size_t read(std::span<char> buffer);
  std::optional<PromisedText> promise(std::span<char> buffer, std::size_t filled);

  ByteSource& source_;
  std::size_t chunk_bytes_;
  std::string unfinished_line_;
  std::size_t waiting_in_buffer_ = 0;
  std::uint64_t bytes_ = 0;
  bool first_ = true;
  bool lines_end_in_cr_ = false;
  bool at_end_ = false;
  std::optional<Error> error_;
};

}  // namespace gpureport
