#include "text/token_builder.hpp"

#include <cmath>

#include "support/ascii.hpp"
#include "text/spacing.hpp"

namespace gpureport {
namespace {

constexpr std::uint64_t largest_number = 999'999'999'999'999'999;

struct Fraction {
  std::uint64_t numerator = 0;
  std::uint64_t denominator = 1;
};

Fraction fraction_of(std::string_view decimal) {
  Fraction fraction;
  for (const char c : decimal) {
    if (c == '.' || c == ',') fraction = {};
    if (is_digit(c))
      fraction = {fraction.numerator * 10 + static_cast<unsigned>(c - '0'), fraction.denominator * 10};
  }
  return fraction;
}

}  // namespace

void TokenBuilder::roll_back(Checkpoint to) {
  while (tokens_.facts.size() > to.facts) tokens_.facts.pop_back();
  while (tokens_.splits.size() > to.splits) tokens_.splits.pop_back();
  marks_ = to.marks;
}

void TokenBuilder::add_token(const TokenType& type, std::uint16_t label, std::string_view match,
                             Checkpoint start) {
  match = trim_right(match);  // A name runs up to what follows it.
  Token& token = tokens_.list.emplace_back();
  token.type = &type;
  token.label = label;
  token.begin = offset_of(match.data());
  token.end = offset_of(match.data() + match.size());
  token.first_fact = start.facts;
  token.fact_count = checkpoint().facts - start.facts;
  token.unreadable = (marks_ & unreadable) != 0;
  token.joined = (marks_ & joined) != 0;
  token.implausible = (marks_ & implausible) != 0;
  if (printed_break_ > token.begin && printed_break_ < token.end) token.printed_break = printed_break_;
  marks_ = 0;
}

void TokenBuilder::note_splits(std::string_view match, std::string_view label) {
  const char* at = match.data();
  char previous = ' ';
  for (const char wanted : label) {
    if (wanted != ' ') {
      // Word wrap too may break after a hyphen or a slash.
      const bool inside_word = previous != ' ' && (*at != '\n' || (previous != '-' && previous != '/'));
      if (is_space(*at) && inside_word) tokens_.splits.push_back(offset_of(at));
      if (previous == ' ' && at[0] == ' ' && at[1] == ' ') {
        tokens_.splits.insert(tokens_.splits.end(), {offset_of(at), offset_of(at + 1)});
      }
      while (to_lower(*at) != to_lower(wanted)) ++at;
      ++at;
    }
    previous = wanted;
  }
}

bool TokenBuilder::add_number(std::string_view digits) {
  std::uint64_t number = 0;
  reading_.last_in_pieces = reading_.weakly_joined = false;
  for (const char& c : digits) {
    if (is_digit(c)) [[likely]] {
      if (number > largest_number / 10) return false;
      number = number * 10 + static_cast<unsigned>(c - '0');
      continue;
    }
    if (!is_space(c)) continue;  // A separator of thousands.
    if (!reading_.last_in_pieces) {
      reading_.first_piece = number;
      tokens_.splits.push_back(offset_of(&c));
    }
    reading_.last_in_pieces = reading_.joined = true;
    reading_.weakly_joined |= c != seam;
  }
  // A line number or other text could follow a value, but would hardly end the line one space after it.
  if (reading_.weakly_joined && !digits.contains("\n") &&
      text_.substr(offset_of(digits.data()) + digits.size()).starts_with('\n'))
    reading_.weakly_joined = false;
  // Alternatives may read the same digits again; only a list has several numbers, and it has no alternatives.
  if (reading_.count == reading_.numbers.size()) --reading_.count;
  reading_.numbers.at(reading_.count++) = number;
  return true;
}

bool TokenBuilder::set_decimal(std::string_view match) {
  const Fraction fraction = fraction_of(match);
  if (last_number() > UINT32_MAX) return false;
  // One division gives the double nearest to what was printed.
  reading_.value = static_cast<double>(last_number() * fraction.denominator + fraction.numerator) /
                   static_cast<double>(fraction.denominator);
  return true;
}

bool TokenBuilder::set_version(std::string_view match) {
  if (last_number() > UINT16_MAX) return false;
  reading_.value = Version{static_cast<std::uint16_t>(last_number()),
                           static_cast<std::uint16_t>(fraction_of(match).numerator)};
  return true;
}

void TokenBuilder::shorten_minor_version() {
  auto& version = std::get<Version>(reading_.value);
  if (version.minor % 10 == 0) version.minor /= 10;
}

bool TokenBuilder::convert_api_level() {
  reading_.value = api_version(last_number());
  return Range{1000, 99'999}.holds(last_number());
}

void TokenBuilder::convert_to_megahertz(int kilohertz_per_unit) {
  const double printed = value_as<double>(reading_.value).value_or(static_cast<double>(last_number()));
  reading_.value =
      static_cast<std::uint64_t>(std::min(std::round(printed * kilohertz_per_unit / 1000), 1e18));
}

bool TokenBuilder::add_fact(const FactName& name) {
  if (!present(reading_.value)) return add_numbers(name);
  bool plausible = true;
  if (const auto* version = std::get_if<Version>(&reading_.value)) {
    // The emulation device has capability 9999.9999. Any other large number is not a version of this kind.
    if (!name.plausible.holds(version->major) && *version != Version{9999, 9999}) return false;
  } else if (const auto number = value_as<double>(reading_.value)) {
    plausible = name.plausible.holds(static_cast<std::uint64_t>(*number));
  }
  if (reading_.joined && !plausible) return false;
  if (reading_.joined) marks_ |= joined;
  std::visit([&](const auto& value) { tokens_.facts.emplace_back(name, value); }, reading_.value);
  return true;
}

bool TokenBuilder::add_numbers(const FactName& name) {
  const auto numbers = std::span(reading_.numbers).first(reading_.count);
  const Range range = name.plausible;
  if (reading_.joined && !std::ranges::all_of(numbers, [&](auto number) { return range.holds(number); }))
    return false;

  if (reading_.open_ended) {
    // Nothing vouches for this join, so it must not vouch for a wrap.
    if (reading_.last_in_pieces) tokens_.splits.pop_back();
    if (reading_.weakly_joined && reading_.first_piece == 0) return false;
    if (reading_.weakly_joined && range.holds(reading_.first_piece)) {
      marks_ |= unreadable;  // It is as good a value with the next digits as without them.
      return true;
    }
    if (!range.holds(last_number())) marks_ |= implausible;
  }
  if (reading_.joined) marks_ |= joined;

  if (numbers.size() == 1) {
    tokens_.facts.emplace_back(name, numbers.front());
    return true;
  }
  Dimensions dimensions;
  for (const std::uint64_t number : numbers) {
    if (number > UINT32_MAX) return false;
    dimensions.extents.at(dimensions.size++) = static_cast<std::uint32_t>(number);
  }
  tokens_.facts.emplace_back(name, dimensions);
  return true;
}

}  // namespace gpureport
