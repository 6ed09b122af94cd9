#include "parse/blocks.hpp"

namespace gpureport {

std::size_t rank_of(const Token& field) {
  constexpr std::size_t capability = Key("compute_capability").index();
  const Key key = field.facts.front().key;
  // Up to CUDA 3.2 the clock came after the alignment.
  if (field.role == Role::terse_field && key == Key("gpu_clock_mhz"))
    return Key("texture_alignment_bytes").index();
  if (key.device_field() != nullptr) return key.index();
  return key.report_field() != nullptr ? capability - 1 : capability;
}

bool opens_block(const Token& field) { return rank_of(field) <= Key("compute_capability").index(); }

bool follows_closely(const Token& earlier, const Token& later) {
  constexpr std::size_t most_left_out = 5;
  if (rank_of(later) == rank_of(earlier)) return later.facts.front().key != earlier.facts.front().key;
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
        // deviceQueryDrv swaps two lines, and CUDA 3 goes on after the compute mode.
        const bool is_printed_so =
            rank_of(field) + 1 == rank_of(previous) || field.facts.front().key == Key("concurrent_kernels");
        if (!is_printed_so) last_step_back = index;
      }
    }
    for (const Fact& fact : field.facts) seen.set(fact.key.index());
  }
  return fields.size();
}

}  // namespace gpureport
