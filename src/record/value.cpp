#include "record/value.hpp"

#include <charconv>

#include "support/format.hpp"
#include "support/overloaded.hpp"

namespace gpureport {

namespace {

void append_number(std::string& out, std::uint64_t number) {
  std::array<char, std::numeric_limits<std::uint64_t>::digits10 + 1> digits{};
  out += std::string_view(digits.data(),
                          std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

void append_value(std::string& out, const Value& value) {
  std::visit(Overloaded{
                 [](std::monostate) {},
                 [&](bool flag) { out += flag ? "true" : "false"; },
                 [&](std::uint64_t number) { append_number(out, number); },
                 [&](double number) { out += formatted("{}", number); },
                 [&](Version version) {
                   append_number(out, version.major);
                   append_number(out += '.', version.minor);
                 },
                 [&](const Dimensions& size) {
                   for (const std::uint32_t& extent : size.span())
                     append_number(&extent == size.extents.data() ? out : out += 'x', extent);
                 },
                 [&](std::string_view text) { out += text; },
             },
             value);
}

std::string to_string(const Value& value) {
  std::string text;
  append_value(text, value);
  return text;
}

std::string to_string(Version version) { return to_string(Value(version)); }

std::optional<Version> parse_version(std::string_view text) {
  Version version;
  const char* const end = text.data() + text.size();
  const auto major = std::from_chars(text.data(), end, version.major);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  const auto minor = std::from_chars(major.ptr + 1, end, version.minor);
  if (minor.ec != std::errc() || minor.ptr != end) return std::nullopt;
  return version;
}

}  // namespace gpureport
