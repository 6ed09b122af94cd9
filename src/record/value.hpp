// The value of any field, whatever its type in the record.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "gpureport/report.hpp"
#include "record/names.hpp"

namespace gpureport {

struct Dimensions {
  std::array<std::uint32_t, 3> extents{};
  std::uint32_t size = 0;

  [[nodiscard]] std::span<const std::uint32_t> span() const { return {extents.data(), size}; }
  friend bool operator==(const Dimensions&, const Dimensions&) = default;
};

/// Text is a view of the record or the input that the value came from. Enumerators are their names.
using Value =
    std::variant<std::monostate, bool, std::uint64_t, double, Version, Dimensions, std::string_view>;

constexpr bool present(const Value& value) { return value.index() != 0; }

/// The bare value, as in a cell of CSV: `true`, `65536`, `1024x1024x64`.
std::string to_string(const Value& value);
void append_value(std::string& out, const Value& value);

std::optional<Version> parse_version(std::string_view text);

/// The version that the CUDA API gives as one number, such as 12040.
constexpr Version api_version(std::uint64_t level) {
  return {static_cast<std::uint16_t>(level / 1000), static_cast<std::uint16_t>(level % 1000 / 10)};
}

inline Value to_value(const std::string& text) { return text.empty() ? Value() : std::string_view(text); }

template <class T>
Value to_value(const std::optional<T>& member) {
  if (!member) return {};
  if constexpr (std::is_enum_v<T>) {
    return name_of(*member);
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    return std::uint64_t{*member};
  } else if constexpr (requires { member->size(); }) {
    Dimensions dimensions{.size = std::tuple_size_v<T>};
    std::ranges::copy(*member, dimensions.extents.begin());
    return dimensions;
  } else {
    return *member;
  }
}

/// Nothing if the value is of another type or does not fit.
template <class T>
std::optional<T> value_as(const Value& value) {
  const auto* const text = std::get_if<std::string_view>(&value);
  const auto* const integer = std::get_if<std::uint64_t>(&value);
  if constexpr (std::is_enum_v<T>) {
    return text ? named<T>(*text) : std::nullopt;
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    if (integer && *integer <= std::numeric_limits<T>::max()) return static_cast<T>(*integer);
  } else if constexpr (requires { typename std::tuple_size<T>::type; }) {
    if (const auto* dimensions = std::get_if<Dimensions>(&value);
        dimensions && dimensions->size == T().size()) {
      T extents{};
      std::ranges::copy(dimensions->span(), extents.begin());
      return extents;
    }
  } else {
    if (const auto* same = std::get_if<T>(&value)) return *same;
    if constexpr (std::is_same_v<T, Version>) {
      if (text) return parse_version(*text);
    } else if constexpr (std::is_same_v<T, double>) {
      if (integer) return static_cast<double>(*integer);
    }
  }
  return std::nullopt;
}

/// Stores a value in a record's member, or empties it. False if the value is of another type or does not fit.
template <class T>
bool assign(std::optional<T>& member, const Value& value) {
  member = value_as<T>(value);
  return member.has_value() == present(value);
}

inline bool assign(std::string& member, const Value& value) {
  const auto text = value_as<std::string_view>(value);
  member = text.value_or("");
  return text.has_value() == present(value);
}

}  // namespace gpureport
