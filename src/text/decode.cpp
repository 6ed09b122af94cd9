#include "text/decode.hpp"

#include <array>
#include <optional>
#include <utility>

#include "gpureport/error.hpp"
#include "text/gzip.hpp"
#include "text/rich_text.hpp"
#include "text/utf16.hpp"

namespace gpureport {
namespace {

using namespace std::string_view_literals;

/// A source whose first bytes can be looked at before it is read.
class PeekableSource : public ByteSource {
 public:
  explicit PeekableSource(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  /// Nothing if the source has to be fed more. One line is enough, since `tail -f` may send no more for a
  /// long time.
  std::optional<std::string_view> peek() {
    while (unread_.size() < head_.size() && !unread_.contains("\n") && !source_->at_end()) {
      const std::size_t more = source_->read(std::span(head_).subspan(unread_.size()));
      if (more == 0 && !source_->at_end()) return std::nullopt;
      unread_ = {head_.data(), unread_.size() + more};
    }
    return unread_;
  }

  std::size_t read(std::span<char> buffer) override {
    if (unread_.empty()) return source_->read(buffer);
    const std::size_t size = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(size);
    return size;
  }

  std::optional<PromisedText> promise_lines(std::span<char> buffer) override {
    return unread_.empty() ? source_->promise_lines(buffer) : std::nullopt;
  }

  [[nodiscard]] bool at_end() const override { return unread_.empty() && source_->at_end(); }

 private:
  std::unique_ptr<ByteSource> source_;
  std::array<char, 4096> head_{};
  std::string_view unread_;
};

struct Signature {
  std::string_view bytes;
  std::string_view problem;
  std::size_t offset = 0;
};

constexpr auto gzip_signature = "\x1F\x8B"sv;
constexpr auto image = "this is an image, and only text is read; copy the text from the terminal instead"sv;
constexpr auto archive = "this is an archive or an office document; unpack it, or save it as text"sv;

constexpr std::array not_text{
    Signature{"\x89PNG", image},
    Signature{"\xFF\xD8\xFF", image},
    Signature{"GIF8", image},
    Signature{"WEBPVP8", image, 8},
    Signature{"%PDF-", "this is a PDF; extract its text first, with pdftotext -layout"},
    Signature{"\x7F"
              "ELF",
              "this is a program; run it, and give gpureport its output"},
    Signature{"PK\x03\x04", archive},
    Signature{gzip_signature, archive},
    Signature{"\xFD"
              "7zXZ",
              archive},
    Signature{"7z\xBC\xAF", archive},
    Signature{"\x28\xB5\x2F\xFD", archive},
    Signature{"1AY&SY", archive, 4},
    Signature{"Rar!\x1A", archive},
    Signature{"ustar\0"sv, archive, 257},
    Signature{"ustar  \0"sv, archive, 257},
};

class Decoder : public ByteSource {
 public:
  explicit Decoder(std::unique_ptr<ByteSource> bytes)
      : unknown_(std::make_unique<PeekableSource>(std::move(bytes))) {}

  std::size_t read(std::span<char> buffer) override {
    while (!text_) {
      const auto head = unknown_->peek();
      if (!head) return 0;
      recognise(*head);
    }
    return text_->read(buffer);
  }

  std::optional<PromisedText> promise_lines(std::span<char> buffer) override {
    return text_ ? text_->promise_lines(buffer) : std::nullopt;
  }

  [[nodiscard]] bool at_end() const override { return text_ && text_->at_end(); }

 private:
  void recognise(std::string_view head) {
    if (head.starts_with(gzip_signature) && !std::exchange(unpacked_, true)) {
      unknown_ = std::make_unique<PeekableSource>(from_gzip(std::move(unknown_)));
    } else if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
      text_ =
          from_utf16(std::move(unknown_), head.front() == '\xFF' ? std::endian::little : std::endian::big);
    } else if (starts_rich_text(head)) {
      text_ = from_rich_text(std::move(unknown_));
    } else {
      for (const Signature& kind : not_text) {
        if (head.substr(std::min(kind.offset, head.size())).starts_with(kind.bytes))
          throw Error(ErrorCode::not_text, std::string(kind.problem));
      }
      text_ = std::move(unknown_);
    }
  }

  std::unique_ptr<PeekableSource> unknown_;
  std::unique_ptr<ByteSource> text_;
  bool unpacked_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> bytes) {
  return std::make_unique<Decoder>(std::move(bytes));
}

}  // namespace gpureport
