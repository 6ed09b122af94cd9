// Collects the values that the grammar reads, and decides which of them can be believed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "text/token.hpp"

namespace gpureport {

class TokenBuilder {
 public:
  struct Checkpoint {
    std::uint32_t facts;
    std::uint32_t splits;
    std::uint8_t marks;
  };

  TokenBuilder(std::string_view text, Tokens& tokens) : text_(text), tokens_(tokens) {}

  [[nodiscard]] Checkpoint checkpoint() const {
    return {static_cast<std::uint32_t>(tokens_.facts.size()),
            static_cast<std::uint32_t>(tokens_.splits.size()), marks_};
  }
  void roll_back(Checkpoint to);

  void add_token(const TokenType& type, std::uint16_t label, std::string_view match, Checkpoint start);
  void mark_unreadable() { marks_ |= unreadable; }
  void mark_printed_break(const char* at) { printed_break_ = offset_of(at); }
  void note_splits(std::string_view match, std::string_view label);

  // A fact is started, given its value, and added. A step that returns false makes its rule fail.

  void start_fact() { reading_ = {}; }
  void set_value(const Value& value) { reading_.value = value; }
  void set_zero() { reading_.value = std::uint64_t{0}; }
  bool add_number(std::string_view digits);
  bool set_decimal(std::string_view match);
  bool set_version(std::string_view match);
  void shorten_minor_version();
  bool convert_api_level();
  void convert_to_megahertz(int kilohertz_per_unit);
  void mark_open_ended() { reading_.open_ended = true; }
  bool add_fact(const FactName& name);

 private:
  enum Mark : std::uint8_t { unreadable = 1U << 0U, joined = 1U << 1U, implausible = 1U << 2U };

  struct Reading {
    Value value;  ///< Takes the place of the numbers.
    std::array<std::uint64_t, 3> numbers{};
    std::uint32_t count = 0;
    bool joined = false;
    bool open_ended = false;

    bool last_in_pieces = false;
    bool weakly_joined = false;  ///< At a space or a line end that is not known to be a wrap.
    std::uint64_t first_piece = 0;
  };

  [[nodiscard]] std::uint32_t offset_of(const char* at) const {
    return static_cast<std::uint32_t>(at - text_.data());
  }
  [[nodiscard]] std::uint64_t last_number() const { return reading_.numbers.at(reading_.count - 1); }
  bool add_numbers(const FactName& name);

  std::string_view text_;
  Tokens& tokens_;
  Reading reading_;
  std::uint8_t marks_ = 0;
  std::uint32_t printed_break_ = 0;
};

}  // namespace gpureport
