// What the grammar found in a page.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/role.hpp"
#include "record/fields.hpp"

namespace gpureport {

using grammar::Role;

/// The name of a fact in the grammar: a key of the field table, or a detail that assembly needs.
class Key {
 public:
  consteval Key(std::string_view name) {  // An unknown name does not compile.
    while (all.at(index_).name != name) ++index_;
  }
  consteval Key(const char* name) : Key(std::string_view(name)) {}

  [[nodiscard]] constexpr Range plausible() const { return all.at(index_).plausible; }

  /// Null if the key is not a device's.
  [[nodiscard]] constexpr const Field<Device>* device_field() const {
    return index_ < device_fields.size() ? &device_fields.at(index_) : nullptr;
  }

  [[nodiscard]] constexpr const Field<Report>* report_field() const {
    const std::size_t index = index_ - device_fields.size();
    return index < report_fields.size() ? &report_fields.at(index) : nullptr;
  }

  /// Device fields come first, in the order in which they are printed.
  [[nodiscard]] constexpr std::size_t index() const { return index_; }

  friend constexpr bool operator==(Key, Key) = default;

 private:
  struct Entry {
    std::string_view name;
    Range plausible;
  };

  static constexpr auto all = [] {
    constexpr std::array details{
        Entry{"major", {1, 30}},  Entry{"minor", {0, 9}}, Entry{"rounded_clock", {10, 9999}},
        Entry{"from", {0, 1023}}, Entry{"to", {0, 1023}}, Entry{"supported", {0, 1}},
        Entry{"code", {1, 999}},  Entry{"call", {0, 0}},  Entry{"message", {0, 0}},
        Entry{"file", {0, 0}},    Entry{"test", {0, 0}},  Entry{"old_layout", {0, 1}}};
    std::array<Entry, device_fields.size() + report_fields.size() + transfer_fields.size() + details.size()>
        entries{};
    auto* next = entries.begin();
    for (const auto& field : device_fields) *next++ = {field.key, field.plausible};
    for (const auto& field : report_fields) *next++ = {field.key, field.plausible};
    for (const auto& field : transfer_fields) *next++ = {field.key, field.plausible};
    std::ranges::copy(details, next);
    return entries;
  }();

  std::uint8_t index_ = 0;

 public:
  static constexpr std::size_t count = all.size();
};

struct Fact {
  Key key;
  Value value;  ///< Text is as it stands in the page, with any breaks.
};

struct Token {
  Role role = Role::chatter;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t first_fact = 0;
  std::uint32_t fact_count = 0;

  bool unreadable = false;   ///< A value, or a part of one, was dropped.
  bool joined = false;       ///< A number was put together from pieces.
  bool implausible = false;  ///< Its last number may be only the start of one.

  // Where it stands

  bool words_before = false;  ///< On its first line.
  bool words_after = false;   ///< On its last line.
  bool in_sentence = false;   ///< The words before it run on into it.
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::uint32_t position = 0;  ///< Counts the tokens and the other lines of text before it.

  std::span<const Fact> facts;

  [[nodiscard]] bool alone() const { return !words_before && !words_after; }

  [[nodiscard]] Value value(Key key) const {
    const auto found = std::ranges::find(facts, key, &Fact::key);
    return found == facts.end() ? Value() : found->value;
  }

  template <class T>
  [[nodiscard]] std::optional<T> get(Key key) const {
    return value_as<T>(value(key));
  }

  /// The fact's text, unwrapped; empty if there is none.
  [[nodiscard]] std::string text(Key key) const;
};

/// How many lines of other text lie between two tokens.
inline std::uint32_t distance(const Token& earlier, const Token& later) {
  return later.position - earlier.position - 1;
}

/// The tokens view the facts, and the facts view the page.
struct Tokens {
  std::vector<Token> list;
  std::vector<Fact> facts;
  std::vector<std::uint32_t>
      splits;  ///< The offsets of white space that no program printed: signs of a wrap.
};

/// The text without seams and Markdown's marks, and with each run of white space as one space.
std::string unwrapped(std::string_view text);

}  // namespace gpureport
