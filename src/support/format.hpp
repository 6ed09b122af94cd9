// fmt's formatting, compiled once: its header-only code takes seconds in each file that calls it.
#pragma once

#include <fmt/core.h>

#include <ranges>
#include <string>
#include <string_view>

namespace gpureport {

std::string vformatted(fmt::string_view pattern, fmt::format_args arguments);

template <class... Arguments>
std::string formatted(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return vformatted(pattern, fmt::make_format_args(arguments...));
}

template <class Items>
std::string joined(const Items& items, std::string_view separator) {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    if (!first) text += separator;
    if constexpr (std::is_unsigned_v<std::ranges::range_value_t<Items>>) {
      text += std::to_string(item);
    } else {
      text += item;
    }
    first = false;
  }
  return text;
}

}  // namespace gpureport
