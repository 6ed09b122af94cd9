#include "text/chunker.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace gpureport {

std::span<char> Chunker::one_chunk_of(std::span<char> buffer) const {
  return buffer.first(std::min(buffer.size(), std::max<std::size_t>(chunk_bytes_, 1)));
}

std::size_t Chunker::read(std::span<char> buffer) {
  std::size_t size = 0;
  try {
    size = source_.read(one_chunk_of(buffer));
    at_end_ = source_.at_end();
  } catch (const Error& error) {
    error_ = error;
    at_end_ = true;
  }
  if (lines_end_in_cr_) std::ranges::replace(buffer.first(size), '\r', '\n');
  bytes_ += size;
  return size;
}

std::optional<PromisedText> Chunker::promise(std::span<char> buffer, std::size_t filled) {
  if (first_ || lines_end_in_cr_ || at_end_) return std::nullopt;
  auto lines = source_.promise_lines(one_chunk_of(buffer.subspan(filled)));
  if (!lines) return std::nullopt;
  bytes_ += lines->text.size();
  unfinished_line_.clear();
  return PromisedText{{buffer.data(), filled + lines->text.size()}, std::move(lines->fill)};
}

std::optional<PromisedText> Chunker::next(std::span<char> buffer) {
  std::size_t size = waiting_in_buffer_ != 0 ? std::exchange(waiting_in_buffer_, 0)
                                             : unfinished_line_.copy(buffer.data(), buffer.size());
  if (auto promised = promise(buffer, size)) return promised;
  const void* newline = nullptr;
  while (newline == nullptr && !at_end_ && size < buffer.size()) {
    const std::size_t more = read(buffer.subspan(size));
    if (more == 0 && !at_end_) {
      waiting_in_buffer_ = size;
      return std::nullopt;
    }
    newline = std::memchr(buffer.data() + size, '\n', more);
    size += more;
  }
  std::string_view text(buffer.data(), size);

  if (std::exchange(first_, false)) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    // Elsewhere a lone carriage return rewrites a line, and must not count as one.
    lines_end_in_cr_ = newline == nullptr && text.contains('\r');
    if (lines_end_in_cr_) std::ranges::replace(buffer.first(size), '\r', '\n');
  }

  std::size_t end = text.size();
  if (!at_end_) {
    // A line that fills the buffer is cut after a space if it has one, so that no number is.
    std::size_t last = text.rfind('\n');
    if (last == std::string_view::npos) last = text.rfind(' ');
    if (last != std::string_view::npos) end = last + 1;
  }
  unfinished_line_ = text.substr(end);
  return PromisedText{text.substr(0, end)};
}

}  // namespace gpureport
