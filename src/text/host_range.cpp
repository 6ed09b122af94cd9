#include "text/host_range.hpp"

#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

struct NumberRange {
  std::uint64_t first;
  std::uint64_t last;
  std::size_t width;
};

/// Of text such as "01-03,07". Empty unless it holds only numbers and rising ranges.
std::vector<NumberRange> ranges_in(std::string_view text) {
  constexpr std::size_t most_digits = 20;
  std::vector<NumberRange> ranges;
  while (!text.empty()) {
    const std::string_view range = text.substr(0, text.find(','));
    text.remove_prefix(std::min(range.size() + 1, text.size()));
    const std::string_view first = range.substr(0, range.find('-'));
    const std::string_view last = range.substr(range.find('-') + 1);
    if (!is_number(first) || !is_number(last) || leading_number(last) < leading_number(first)) return {};
    ranges.push_back({leading_number(first), leading_number(last), std::min(first.size(), most_digits)});
  }
  return ranges;
}

}  // namespace

bool has_sound_ranges(std::string_view list) {
  while (list.contains("[")) {
    if (take_through(list, '[').contains("]") || !list.contains("]")) return false;
    const std::string_view inside = take_through(list, ']');
    if (ranges_in(inside.substr(0, inside.size() - 1)).empty()) return false;
  }
  return !list.contains("]");
}

std::vector<std::string> expand_hosts(std::string_view list) {
  // The comma in an MPI rank, such as "1,7", lists nothing.
  const std::string_view last_name = list.substr(list.rfind(',') + 1);
  if (!list.contains("[") && (last_name.empty() || !is_letter(last_name.front())) && !last_name.contains("."))
    return {std::string(list)};
  std::vector<std::string> hosts;
  for (std::string_view rest = list; !rest.empty();) {
    const std::size_t open = rest.find_first_of("[,");
    const bool has_range = open != std::string_view::npos && rest[open] == '[' && rest.contains("]");
    const std::size_t close = has_range ? std::max(rest.find(']'), open + 1) : 0;
    const std::string_view name = rest.substr(0, rest.find(',', close));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    const auto ranges = ranges_in(has_range ? name.substr(open + 1, close - open - 1) : "");
    if (ranges.empty()) hosts.emplace_back(name);

    for (const auto [first, last, width] : ranges) {
      for (std::uint64_t number = first; number <= last; ++number) {
        if (hosts.size() >= limits::hosts_per_list) return {std::string(list)};
        hosts.push_back(formatted("{}{:0{}}{}", name.substr(0, open), number, width,
                                  name.substr(std::min(close + 1, name.size()))));
      }
    }
  }
  if (hosts.empty()) hosts.emplace_back(list);
  return hosts;
}

}  // namespace gpureport
