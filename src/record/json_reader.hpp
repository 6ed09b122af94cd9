// Typed access to parsed JSON. Each function refuses a key that holds the wrong kind of value.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "record/json_error.hpp"
#include "record/value.hpp"

namespace gpureport {

/// An object's members in their order. The library's own list copies all that they hold whenever it grows.
template <class Key, class Member, class... Unused>
struct JsonMembers : nlohmann::ordered_map<Key, Member> {
  using nlohmann::ordered_map<Key, Member>::ordered_map;

  Member& operator[](const Key& key) {
    constexpr std::size_t growth = 4;
    if (this->size() == this->capacity()) {
      JsonMembers larger;
      larger.reserve(growth * std::max<std::size_t>(this->size(), 1));
      for (auto& [name, member] : *this) larger.emplace_back(name, std::move(member));
      this->swap(larger);
    }
    return nlohmann::ordered_map<Key, Member>::operator[](key);
  }
};

using Json = nlohmann::basic_json<JsonMembers>;

/// The result `is_discarded()` if the text is not JSON.
Json parse_json(std::string_view text);

/// Runs `read`, which reads the `root` that was parsed from `text`. Throws JsonError for a key that is
/// doubled, and for whatever `read` refuses.
void read_checked(std::string_view text, const Json& root, const std::function<void()>& read);

/// Only for use within `read_checked`.
[[noreturn]] void refuse(const Json& place, const std::string& message);

/// Refuses the key's value, or the object that lacks the key.
[[noreturn]] void reject(const Json& place, std::string_view key);

Value value_of(const Json& json, std::string_view key);

template <class T>
std::optional<T> maybe(const Json& object, const char* key) {
  std::optional<T> result;
  const auto found = object.find(key);
  if (found != object.end() && !assign(result, value_of(*found, key))) reject(*found, key);
  return result;
}

template <class T>
T required(const Json& object, const char* key) {
  const auto result = maybe<T>(object, key);
  if (!result) reject(object, key);
  return *result;
}

/// Empty if the key is missing.
std::string text_at(const Json& object, const char* key);
const Json& list_at(const Json& object, const char* key);

}  // namespace gpureport
