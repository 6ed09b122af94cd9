// Sixteen bytes at once. GCC and Clang turn these operations into SSE2, NEON, or whatever the target has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/ascii.hpp"

namespace gpureport {

using ByteVector = unsigned char __attribute__((vector_size(16)));

/// All ones in each byte where a test holds. It is made of words, since GCC turns an OR of comparisons of
/// bytes into a slower selection.
using ByteMask = std::uint64_t __attribute__((vector_size(sizeof(ByteVector))));

inline ByteVector load_bytes(const char* at) {
  ByteVector bytes;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

inline bool is_any_set(ByteMask mask) { return (mask[0] | mask[1]) != 0; }

inline ByteMask are_equal(ByteVector a, ByteVector b) { return std::bit_cast<ByteMask>(a == b); }

template <char... Characters>
ByteMask is_one_of(ByteVector bytes) {
  return (are_equal(bytes, ByteVector{} + Characters) | ...);
}

template <unsigned char First, unsigned char Last>
ByteMask is_between(ByteVector bytes) {
  constexpr unsigned char span = Last - First;
  return std::bit_cast<ByteMask>(bytes - First <= span);
}

/// Apart from a tab and a newline.
inline ByteMask is_control(ByteVector bytes) {
  return is_between<0, ' ' - 1>(bytes) & ~is_between<'\t', '\n'>(bytes);
}

/// Whether any byte and the one after it pass the test. The text is taken to end in newlines.
template <class Test>
bool any_pair(std::string_view text, Test test) {
  constexpr std::size_t size = sizeof(ByteVector);
  const auto test_at = [&](const char* at) { return test(load_bytes(at), load_bytes(at + 1)); };
  if (text.size() <= size) {
    std::array<char, size + 1> padded{};
    padded.fill('\n');
    text.copy(padded.data(), size);
    return is_any_set(test_at(padded.data()));
  }
  const char* const last = text.data() + text.size() - size - 1;
  ByteMask found =
      test_at(last) | test(ByteVector{} + static_cast<unsigned char>(text.back()), ByteVector{} + '\n');
  for (const char* at = text.data(); at < last; at += size) found |= test_at(at);
  return is_any_set(found);
}

/// The same for a long text, in which few bytes pass `may_be_first`: only blocks that have one get the test.
template <class Filter, class Test>
bool any_pair(std::string_view text, Filter may_be_first, Test test) {
  constexpr std::size_t block = 4 * sizeof(ByteVector);
  for (; text.size() > block; text.remove_prefix(block)) {
    const auto in_block = [&](auto test_at) {
      ByteMask found{};
#pragma GCC unroll 4
      for (std::size_t at = 0; at < block; at += sizeof found) found |= test_at(&text[at]);
      return is_any_set(found);
    };
    if (in_block([&](const char* at) { return may_be_first(load_bytes(at)); }) &&
        in_block([&](const char* at) { return test(load_bytes(at), load_bytes(at + 1)); }))
      return true;
  }
  return any_pair(text, test);
}

/// Whether the line starts with the prefix, apart from which digits stand where the prefix has digits.
inline bool starts_like(std::string_view line, std::string_view prefix) {
  constexpr std::size_t size = sizeof(ByteVector);
  if (line.size() < prefix.size()) return false;
  if (prefix.size() < size)
    return std::ranges::equal(prefix, line.substr(0, prefix.size()),
                              [](char a, char b) { return a == b || (is_digit(a) && is_digit(b)); });
  const auto differences_at = [&](std::size_t at) {
    const ByteVector a = load_bytes(&line[at]);
    const ByteVector b = load_bytes(&prefix[at]);
    return ~(are_equal(a, b) | (is_between<'0', '9'>(a) & is_between<'0', '9'>(b)));
  };
  ByteMask differences = differences_at(prefix.size() - size);
  for (std::size_t at = 0; at + size < prefix.size(); at += size) differences |= differences_at(at);
  return !is_any_set(differences);
}

}  // namespace gpureport
