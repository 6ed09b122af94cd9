#include "text/scan.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace gpureport {
namespace {

constexpr std::size_t probe_bytes = 6;
constexpr std::size_t stride = Anchor::size - probe_bytes + 1;
constexpr std::size_t probes_at_once = 1024;
constexpr std::size_t word_bytes = sizeof(std::uint64_t);

/// In lower case, if they are letters. The first byte is the lowest.
std::uint64_t folded_bytes(const char* at, std::size_t available = word_bytes) {
  constexpr std::uint64_t case_bits = 0x2020202020202020ULL;
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, available);
  return bytes | case_bits;
}

constexpr std::uint64_t multiplier =
    0x7F4A9E3779B97F4BULL;  // Its low bytes serve a probe, so all must be well mixed.

std::uint64_t hash_of_probe(const char* at, std::size_t available = word_bytes) {
  // The multiplier's low zeros push the spare bytes out, which saves an instruction in the hot loop.
  return folded_bytes(at, available) * (multiplier << 8 * (word_bytes - probe_bytes));
}

std::uint64_t hash_of_word(const char* at) { return folded_bytes(at) * multiplier; }

/// A line's start may be a time or a host, and its end a value.
std::uint64_t hash_of_look(std::string_view line) {
  return (folded_bytes(&line[line.size() / 2 - word_bytes]) + line.size()) * multiplier;
}

std::uint64_t hash_of_anchor(const char* at) {
  return (folded_bytes(at) + folded_bytes(at + Anchor::size - word_bytes)) * multiplier;
}

}  // namespace

Scanner::Scanner(std::vector<Anchor> anchors) : anchors_(std::move(anchors)) {
  next_.reserve(anchors_.size());
  for (const Anchor& anchor : anchors_) {
    const char* const bytes = anchor.bytes.data();
    for (std::size_t at = 0; at + word_bytes <= Anchor::size; ++at)
      pieces_.set(hash_of_word(bytes + at) >> (64 - piece_bits));
    const std::uint64_t hash = hash_of_anchor(bytes);
    pieces_.set(hash >> (64 - piece_bits));
    next_.push_back(
        std::exchange(first_.at(hash >> (64 - chain_bits)), static_cast<std::uint16_t>(next_.size() + 1)));
  }
}

const Scanner::Sieve& Scanner::sieve() const {
  const Sieve* known = sieve_.load();
  if (known != nullptr) return *known;
  auto made = std::make_unique<Sieve>();
  for (const Anchor& anchor : anchors_) {
    for (std::size_t at = 0; at < stride; ++at)
      made->at(hash_of_probe(&anchor.bytes.at(at), probe_bytes) >> (64 - probe_bits)) = 1;
  }
  if (sieve_.compare_exchange_strong(known, made.get())) owned_sieve_ = std::move(made);
  return *sieve_.load();
}

/// Wherever a probe lies in an anchor, so does the word that starts with it or the one that ends with it.
[[gnu::always_inline]] inline unsigned Scanner::may_be_in_anchor(const char* probe) const {
  return has_piece(hash_of_word(probe)) | has_piece(hash_of_word(probe + probe_bytes - word_bytes));
}

const Anchor* Scanner::anchor_from(std::string_view text, std::size_t begin) const {
  const std::uint64_t hash = hash_of_anchor(&text[begin]);
  const auto first_in_chain = [&](auto test) -> const Anchor* {
    for (std::size_t number = first_[hash >> (64 - chain_bits)]; number != 0; number = next_[number - 1]) {
      if (test(anchors_[number - 1])) return &anchors_[number - 1];
    }
    return nullptr;
  };
  const Anchor* const printed = first_in_chain([&](const Anchor& anchor) {
    // The quick test sees only a label's two ends, which may be on different lines.
    return anchor.is_printed_at(text, begin) &&
           !text.substr(begin - anchor.from, anchor.label.size()).contains('\n');
  });
  return printed != nullptr ? printed
                            : first_in_chain([&](const Anchor& anchor) { return anchor.is_at(text, begin); });
}

Scanner::Hit Scanner::anchor_around(std::string_view text, std::size_t at) const {
  for (std::size_t begin = at - (stride - 1); begin <= at && begin + Anchor::size <= text.size(); ++begin) {
    if (has_piece(hash_of_anchor(&text[begin])) == 0) continue;
    if (const Anchor* const anchor = anchor_from(text, begin)) return {anchor, begin};
  }
  return {};
}

/// Makes the next probes from `at` on, and returns those that may lie in an anchor. They
/// are listed without a branch, since one would often be mispredicted.
std::span<const char*> Scanner::sift(std::string_view text, std::size_t& at,
                                     std::span<const char*> room) const {
  const Sieve& probes = sieve();
  constexpr std::size_t in_mask = 64;
  std::array<std::uint64_t, probes_at_once / in_mask> masks{};
  for (std::size_t index = 0; index < masks.size(); ++index) {
    const char* const last = &text[at + ((index + 1) * in_mask - 1) * stride];
    std::uint64_t bits = 0;
#pragma GCC unroll 16
    for (std::size_t made = 0; made < in_mask; ++made)
      bits = 2 * bits + probes[hash_of_probe(last - made * stride) >> (64 - probe_bits)];
    masks[index] = bits;
  }
  std::size_t count = 0;
  for (std::uint64_t mask : masks) {
    for (; mask != 0; mask &= mask - 1) {
      room[count] = &text[at + static_cast<std::size_t>(std::countr_zero(mask)) * stride];
      count += may_be_in_anchor(room[count]);
    }
    at += in_mask * stride;
  }
  return room.first(count);
}

/// Calls `found` with each anchor, and goes on from the offset that it returns. Near an anchor
/// the next is likely to come soon, so the probes are made one by one there.
template <class Found>
void Scanner::scan(std::string_view text, Found found) const {
  constexpr std::size_t bytes_probed_after_anchor = 512;
  constexpr std::size_t longest_paste = std::size_t{64} << 10U;
  const std::size_t sifted_end =
      text.size() > longest_paste ? text.size() - probes_at_once * stride - Anchor::size : 0;
  std::size_t resume = 0;
  const auto try_probe = [&](std::size_t at) {
    if (const Hit hit = anchor_around(text, at); hit.anchor != nullptr) resume = found(hit);
  };
  for (std::size_t at = stride - 1; at + probe_bytes <= text.size();) {
    if (at > resume + bytes_probed_after_anchor && at < sifted_end) {
      std::array<const char*, probes_at_once> room;  // NOLINT(*-member-init): written before it is read.
      for (const char* const probe : sift(text, at, room)) {
        const auto offset = static_cast<std::size_t>(probe - text.data());
        if (offset >= resume) try_probe(offset);
      }
    } else {
      const bool is_last = at + word_bytes > text.size();
      if (is_last || may_be_in_anchor(&text[at]) != 0) try_probe(at);
      at += stride;
    }
    if (at < resume) at += (resume - at + stride - 1) / stride * stride;
  }
}

/// Reports repeat their lines, so the anchor of a line that looked the same is tried before any probe.
void Scanner::find_anchors(std::string_view text, std::vector<std::uint32_t>& offsets) const {
  struct Guess {
    std::uint16_t anchor = 0;
    std::uint16_t column = 0;
  };
  constexpr unsigned guess_bits = 9;
  thread_local std::array<Guess, 1U << guess_bits> by_look;  // Each is checked, so any text may have left it.
  const auto holds = [&](Guess guess, std::string_view line) {
    return guess.anchor < anchors_.size() && guess.column + Anchor::size <= line.size() &&
           anchors_[guess.anchor].is_printed_at(line, guess.column);
  };

  std::string_view line;
  Guess* guess = nullptr;  // For that line.
  scan(text, [&](Hit hit) {
    const auto line_begin = [&] { return static_cast<std::size_t>(line.data() - text.data()); };
    if (guess != nullptr && hit.offset < line_begin() + line.size())
      *guess = {static_cast<std::uint16_t>(hit.anchor - anchors_.data()),
                static_cast<std::uint16_t>(hit.offset - line_begin())};
    offsets.push_back(static_cast<std::uint32_t>(hit.offset));
    std::string_view rest = text.substr(hit.offset);
    take_through(rest, '\n');
    for (;;) {
      line = take_through(rest, '\n');
      guess = line.size() > 2 * word_bytes ? &by_look[hash_of_look(line) >> (64 - guess_bits)] : nullptr;
      if (guess == nullptr || !holds(*guess, line)) return line_begin();
      offsets.push_back(static_cast<std::uint32_t>(line_begin() + guess->column));
    }
  });
}

std::optional<std::size_t> Scanner::first_anchor(std::string_view text) const {
  std::optional<std::size_t> first;
  scan(text, [&](Hit hit) { return first = hit.offset, text.size(); });
  return first;
}

}  // namespace gpureport
