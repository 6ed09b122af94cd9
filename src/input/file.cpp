#include "input/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "gpureport/error.hpp"

namespace gpureport {
namespace {

[[noreturn]] void fail() { throw Error(ErrorCode::io, std::generic_category().message(errno)); }

}  // namespace

File::File(const std::string& path)
    : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail();
  struct stat status{};
  // Files under /proc and /sys claim a size that they do not have, but take no blocks.
  if (path != "-" && fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) && status.st_blocks != 0) {
    size_ = static_cast<std::uint64_t>(status.st_size);
  }
}

File::~File() { close(descriptor_); }

std::size_t File::read_at(std::uint64_t position, std::span<char> buffer) const {
  ssize_t count = 0;
  do {
    count = size_ ? pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(position))
                  : ::read(descriptor_, buffer.data(), buffer.size());
  } while (count < 0 && errno == EINTR);
  if (count < 0) fail();
  if (count == 0 && position < size_)
    throw Error(ErrorCode::io, "the file shrank while it was read; read it again");
  return static_cast<std::size_t>(count);
}

std::size_t File::read(std::span<char> buffer) {
  if (at_end()) return 0;
  const std::size_t count = read_at(position_, buffer);
  position_ += count;
  if (count == 0) ended_ = true;
  return count;
}

std::optional<PromisedText> File::promise_lines(std::span<char> buffer) {
  constexpr std::size_t longest_usual_line = 1024;
  if (position_ + buffer.size() >= size_) return std::nullopt;
  const std::span tail = buffer.last(std::min(buffer.size(), longest_usual_line));
  const std::size_t before_tail = buffer.size() - tail.size();
  // If this fails, so will `read`.
  const ssize_t count =
      pread(descriptor_, tail.data(), tail.size(), static_cast<off_t>(position_ + before_tail));
  const std::size_t last =
      std::string_view(tail.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))).rfind('\n');
  if (last == std::string_view::npos) return std::nullopt;

  const std::string_view lines(buffer.data(), before_tail + last + 1);
  const std::uint64_t start = std::exchange(position_, position_ + lines.size());
  return PromisedText{lines, [this, start, head = buffer.first(before_tail)] {
                        for (std::size_t done = 0; done < head.size();)
                          done += read_at(start + done, head.subspan(done));
                      }};
}

}  // namespace gpureport
