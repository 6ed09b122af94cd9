// Sixteen bytes at once. GCC and Clang turn these operations into SSE2, NEON, or whatever the target has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace gpureport {

/// A comparison gives all ones in each byte where it holds.
using ByteVector = signed char __attribute__((vector_size(16)));

inline ByteVector load_bytes(const char* at) {
  ByteVector bytes;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

template <char... Characters>
ByteVector is_one_of(ByteVector bytes) {
  return ((bytes == Characters) | ...);
}

/// Whether any byte and the one after it pass the test. The text is taken to end in newlines.
template <class Test>
bool any_pair(std::string_view text, Test test) {
  ByteVector found{};
  for (; text.size() > sizeof found; text.remove_prefix(sizeof found))
    found |= test(load_bytes(text.data()), load_bytes(&text[1]));
  std::array<char, sizeof found + 1> rest{};
  rest.fill('\n');
  text.copy(rest.data(), rest.size());
  found |= test(load_bytes(rest.data()), load_bytes(&rest[1]));
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(found);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace gpureport
