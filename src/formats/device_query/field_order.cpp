#include "formats/device_query/field_order.hpp"

#include <bitset>

#include "formats/device_query/format.hpp"

namespace gpureport::device_query {

namespace {

// clang-format off
/// As CUDA 13 prints them, after the versions.
constexpr auto printed_order = std::to_array<Key>({
    "compute_capability", "global_memory_mib", "global_memory_bytes", "multiprocessors",
    "cores_per_multiprocessor", "cuda_cores", "gpu_clock_mhz", "memory_clock_mhz", "memory_bus_bits",
    "l2_cache_bytes", "max_texture_1d", "max_texture_2d", "max_texture_3d", "max_layered_1d",
    "max_layered_2d", "constant_memory_bytes", "shared_memory_per_block_bytes",
    "shared_memory_per_multiprocessor_bytes", "registers_per_block", "warp_size",
    "max_threads_per_multiprocessor", "max_threads_per_block", "max_block_dim", "max_grid_dim",
    "max_memory_pitch_bytes", "texture_alignment_bytes", "concurrent_copy", "copy_engines",
    "kernel_time_limit", "integrated", "host_memory_mapping", "concurrent_kernels", "surface_alignment",
    "ecc_enabled", "tcc_driver", "unified_addressing", "managed_memory", "compute_preemption",
    "cooperative_launch", "cooperative_multi_device_launch", "pci_domain", "pci_bus", "pci_device",
    "compute_mode"});

constexpr auto always_printed = std::to_array<Key>({
    "global_memory_bytes", "multiprocessors", "constant_memory_bytes", "shared_memory_per_block_bytes",
    "registers_per_block", "warp_size", "max_threads_per_block", "max_block_dim", "max_grid_dim",
    "max_memory_pitch_bytes", "texture_alignment_bytes", "concurrent_copy", "kernel_time_limit", "integrated",
    "host_memory_mapping"});
constexpr auto printed_from_cuda_4 = std::to_array<Key>({
    "compute_capability", "gpu_clock_mhz", "memory_clock_mhz", "memory_bus_bits", "max_texture_1d",
    "max_layered_1d", "max_layered_2d", "surface_alignment", "ecc_enabled", "unified_addressing", "pci_bus"});
// clang-format on

constexpr std::uint8_t rank_of_versions = 0;
constexpr std::uint8_t rank_of_capability = 1;

constexpr auto ranks = [] {
  std::array<std::uint8_t, Key::count> by_key{};
  std::uint8_t rank = rank_of_capability;
  for (const Key key : printed_order) by_key.at(key.index()) = rank++;
  for (const Key key : {Key(own::major), Key(own::minor)}) by_key.at(key.index()) = rank_of_capability;
  for (const Key key : {Key("driver_version"), Key("runtime_version")})
    by_key.at(key.index()) = rank_of_versions;
  return by_key;
}();

std::size_t rank_of(Key key) { return ranks.at(key.index()); }

/// The place of the token's line among a device's lines. It must have facts.
std::size_t rank_of(const Token& field) {
  const Key key = field.facts.front().key;
  // Up to CUDA 3.2 the clock came after the alignment.
  return rank_of(field.is(type::terse_field) && key == Key("gpu_clock_mhz") ? Key("texture_alignment_bytes")
                                                                            : key);
}

/// The memory's line is the same line whichever of its two numbers could be read.
std::size_t line_of(const Fact& fact) {
  return (fact.key == Key("global_memory_mib") ? Key("global_memory_bytes") : fact.key).index();
}

/// deviceQueryDrv swaps two lines, and CUDA 3 goes on after the compute mode.
bool is_printed_step_back(const Token& earlier, const Token& later) {
  return (earlier.has("texture_alignment_bytes") && later.has("max_memory_pitch_bytes")) ||
         (earlier.has("compute_mode") && later.has("concurrent_kernels"));
}

bool has_place(const Token& token) {
  return token.is(type::banner) || token.is(type::count) || token.is(type::quoted_device) ||
         token.is(type::failure) || is_readable_field(token);
}

bool follows(const Token& earlier, const Token& later) {
  if (later.is(type::count) || later.is(type::failure)) return earlier.is(type::banner);
  if (later.is(type::quoted_device)) {
    return later.get<std::uint64_t>("index") == 0U ? earlier.is(type::count) : earlier.has("compute_mode");
  }
  if (!is_field(later)) return false;
  if (!is_field(earlier)) return earlier.is(type::quoted_device) && opens_block(later);
  const bool passes_swapped_line = (earlier.has("max_grid_dim") && later.has("texture_alignment_bytes")) ||
                                   (earlier.has("max_memory_pitch_bytes") && later.has("concurrent_copy"));
  return (follows_closely(earlier, later) && !skips_lines(earlier, later)) || passes_swapped_line ||
         is_printed_step_back(earlier, later);
}

bool are_rivals(const Token& earlier, const Token& later) {
  return is_field(later) && later.label == earlier.label;
}

}  // namespace

const LineOrder line_order{has_place, follows, are_rivals};

bool opens_block(const Token& field) { return rank_of(field) <= rank_of_capability; }

[[gnu::flatten]] bool follows_closely(const Token& earlier, const Token& later) {
  constexpr std::size_t most_left_out = 5;  // A release that prints no textures leaves out as many.
  if (rank_of(later) == rank_of(earlier)) return later.facts.front().key != earlier.facts.front().key;
  return rank_of(later) > rank_of(earlier) && rank_of(later) - rank_of(earlier) <= most_left_out;
}

bool skips_lines(const Token& earlier, const Token& later) {
  const auto lies_between = [&](Key key) {
    return rank_of(key) > rank_of(earlier) && rank_of(key) < rank_of(later) && !earlier.has(key);
  };
  return std::ranges::any_of(always_printed, lies_between);
}

std::size_t fields_before_hole(Run fields) {
  const auto has = [&](Key key) {
    return std::ranges::any_of(fields, [&](const Token* field) { return field->has(key); });
  };
  std::size_t hole = SIZE_MAX;
  const auto require = [&](std::span<const Key> keys) {
    for (const Key key : keys) hole = has(key) ? hole : std::min(hole, rank_of(key));
  };
  require(always_printed);
  if (has("global_memory_mib") || has("pci_bus")) require(printed_from_cuda_4);
  if (fields.empty() || !opens_block(*fields.front())) return 0;
  const auto after =
      std::ranges::find_if(fields, [&](const Token* field) { return rank_of(*field) >= hole; });
  return static_cast<std::size_t>(after - fields.begin());
}

std::size_t first_block_size(Run fields) {
  std::bitset<Key::count> seen;
  std::size_t last_step_back = 0;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Token& field = *fields[index];
    if (index != 0) {
      const Token& previous = *fields[index - 1];
      if (std::ranges::any_of(field.facts, [&](const Fact& fact) { return seen[line_of(fact)]; })) {
        // Lines that lead up to the repeated one are the new block's, though the old one lacked them.
        return last_step_back != 0 && rank_of(field) > rank_of(previous) ? last_step_back : index;
      }
      if (rank_of(field) < rank_of(previous)) {
        if (opens_block(field) && !opens_block(previous)) return index;
        const bool is_neighbour = rank_of(field) + 1 == rank_of(previous);
        if (!is_neighbour && !is_printed_step_back(previous, field)) last_step_back = index;
      }
    }
    for (const Fact& fact : field.facts) seen.set(line_of(fact));
  }
  return fields.size();
}

}  // namespace gpureport::device_query
