// Finds the few places in a log that are worth parsing.
#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "text/anchors.hpp"

namespace gpureport {

/// A sampling scan. Wherever an anchor stands, one of the probes made every few bytes falls wholly inside it;
/// so most bytes of a log are never looked at twice, on any processor.
class Scanner {
 public:
  explicit Scanner(std::vector<Anchor> anchors);

  /// Appends, in rising order, the offset of an anchor in each line that has any.
  void find_anchors(std::string_view text, std::vector<std::uint32_t>& offsets) const;

  [[nodiscard]] std::optional<std::size_t> first_anchor(std::string_view text) const;
  [[nodiscard]] bool has_anchor(std::string_view text) const { return first_anchor(text).has_value(); }

 private:
  static constexpr unsigned probe_bits = 17;  // The sieve and a chunk must fit one core's cache together.
  static constexpr unsigned piece_bits = 18;
  static constexpr unsigned chain_bits = 12;

  /// One for the hash of every six bytes of each anchor. A byte is quicker to test than a bit.
  using Sieve = std::array<std::uint8_t, 1U << probe_bits>;

  struct Hit {
    const Anchor* anchor = nullptr;
    std::size_t offset = 0;
  };

  template <class Found>
  void scan(std::string_view text, Found found) const;
  std::span<const char*> sift(std::string_view text, std::size_t& at, std::span<const char*> room) const;
  [[nodiscard]] const Sieve& sieve() const;
  // These give one or zero.
  [[nodiscard]] unsigned has_piece(std::uint64_t hash) const {
    return pieces_[hash >> (64 - piece_bits)] ? 1U : 0U;
  }
  [[nodiscard]] unsigned may_be_in_anchor(const char* probe) const;
  [[nodiscard]] const Anchor* anchor_from(std::string_view text, std::size_t begin) const;
  [[nodiscard]] Hit anchor_around(std::string_view text, std::size_t at) const;

  std::vector<Anchor> anchors_;
  std::bitset<1U << piece_bits> pieces_;  ///< The hashes of every eight bytes of each anchor, and of all ten.
  // Chains of the anchors with one hash, numbered from one.
  std::array<std::uint16_t, 1U << chain_bits> first_{};
  std::vector<std::uint16_t> next_;
  // Made when the first long text comes, since making it takes as long as reading a paste.
  mutable std::atomic<const Sieve*> sieve_ = nullptr;
  mutable std::unique_ptr<const Sieve> owned_sieve_;
};

}  // namespace gpureport
