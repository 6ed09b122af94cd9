#include "parse/blocks.hpp"

namespace gpureport {

std::size_t rank_of(const Token& field) {
  constexpr std::size_t capability = Key("compute_capability").index();
  const Key key = field.facts.front().key;
  if (key.device_field() != nullptr) return key.index();
  return key.report_field() != nullptr ? capability - 1 : capability;
}

bool opens_block(const Token& field) { return rank_of(field) <= Key("compute_capability").index(); }

bool follows_closely(const Token& earlier, const Token& later) {
  constexpr std::size_t most_left_out = 5;
  return rank_of(later) > rank_of(earlier) && rank_of(later) - rank_of(earlier) <= most_left_out;
}

bool is_echo(const Token& earlier, const Token& later) {
  const auto same = [](const Fact& a, const Fact& b) { return a.key == b.key && a.value == b.value; };
  return later.facts.size() <= earlier.facts.size() &&
         std::ranges::equal(later.facts, earlier.facts.first(later.facts.size()), same);
}

std::size_t first_block_size(Run fields) {
  std::bitset<Key::count> seen;
  std::size_t last_step_back = 0;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Token& field = *fields[index];
    if (index != 0) {
      const Token& previous = *fields[index - 1];
      if (std::ranges::any_of(field.facts, [&](const Fact& fact) { return seen[fact.key.index()]; })) {
        // Lines that lead up to the repeated one are the new block's, though the old one lacked them.
        return last_step_back != 0 && rank_of(field) > rank_of(previous) ? last_step_back : index;
      }
      if (rank_of(field) < rank_of(previous)) {
        if (opens_block(field) && !opens_block(previous)) return index;
        last_step_back = index;
      }
    }
    for (const Fact& fact : field.facts) seen.set(fact.key.index());
  }
  return fields.size();
}

}  // namespace gpureport
