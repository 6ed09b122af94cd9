// A sampling scan. Every anchor is long enough that, wherever it stands, one of the probes made every
// `stride` bytes falls wholly inside it; so most bytes of a log are never looked at twice, on any processor.
#include "parse/scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/byte_vector.hpp"

namespace gpureport {
namespace {

using namespace std::string_view_literals;

/// Any three neighbouring lines of a report hold one, and every line that is a report by itself does.
/// Those without a space survive markup between the words. Each starts with letters that are rare in logs.
constexpr std::array anchors{
    // deviceQuery
    "eviceQuery"sv, "Query (Runtime"sv, "Query (Driver"sv, "Capable dev"sv, "supporting CUDA"sv,
    "that support CUDA"sv, "/ Runtime Ver"sv, "Major/Minor"sv, "revision number"sv, "of global memory"sv,
    "ultiprocessor"sv, "Clock rate:"sv, "Bus Width:"sv, "L2 Cache Size"sv, "Texture Dim"sv, "Texture Size"sv,
    "of constant mem"sv, "available per bl"sv, "ory per block:"sv, "hreads per block:"sv, "Warp size:"sv,
    "(x,y,z): ("sv, "each dimension of"sv, "ory pitch:"sv, "Texture alignment"sv, "Concurrent copy"sv,
    "limit on kernels"sv, "page-locked"sv, "for Surfaces"sv, "ECC support"sv, "Addressing (UVA)"sv,
    "ute Preemption"sv, "Kernel Launch:"sv, "location ID"sv, "Compute Mode:"sv, "Peer access from"sv,
    "(P2P) access"sv,
    // Failures
    "eviceCount returned"sv, "eviceCount FAILED"sv, "erties returned"sv, "cuInit(0) ret"sv,
    "exited with exit"sv, "UNREACHABLE!"sv, "srun: error:"sv,
    // bandwidthTest and nvbandwidth
    "bandwidthTest"sv, "Bandwidth Test"sv, "Bandwidth,"sv, "Bandwidth("sv, "Bandwidth for"sv,
    "Size (Bytes)"sv, "nvbandwidth"sv, "_memcpy_ce"sv, "_local_copy"sv,
    // The environment
    "NVIDIA-SMI"sv, "ialize NVML"sv, "handle for GPU"sv, "vices were found"sv, "ion tools, rel"sv,
    R"(TdrLevel"=)"sv, R"(TdrDelay"=)"sv, "TdrLevel  "sv, "TdrDelay  "sv, "TdrLevel :"sv, "TdrDelay :"sv,
    // Records
    R"("gpureport/)"sv, R"("reports":)"sv, R"(vice_query")"sv, R"("bandwidth_test")"sv,
    // UTF-16 appended to other text, and full-width letters
    "C\0U\0D\0A\0 \0"sv, "ＣＵＤＡ"sv};

constexpr std::size_t probe_bytes = 6;
constexpr std::size_t stride = 5;
static_assert(std::ranges::min(anchors, {}, &std::string_view::size).size() >= probe_bytes + stride - 1);

constexpr unsigned case_bit = 0x20;
constexpr unsigned hash_bits = 16;
constexpr std::size_t chains = 1024;

constexpr std::size_t hash_of(std::uint64_t eight_bytes) {
  constexpr unsigned spare_bits = 64 - 8 * probe_bytes;
  // The multiplier's low zeros push the spare bytes out, which saves an instruction in the hot loop.
  constexpr std::uint64_t multiplier = 0x9E3779B97F4BULL << spare_bits;
  if constexpr (std::endian::native == std::endian::big) eight_bytes >>= spare_bits;
  return ((eight_bytes | 0x0101010101010101ULL * case_bit) * multiplier) >> (64 - hash_bits);
}

/// The places in the anchors where a probe can fall, chained by their hash.
struct Index {
  struct Place {
    std::uint8_t anchor;
    std::uint8_t offset;
    std::uint16_t next;
  };

  std::array<std::uint8_t, std::size_t{1} << hash_bits>
      is_used{};  // Sparse, so that few probes pass by chance.
  std::array<std::uint16_t, chains> first{};
  std::array<Place, anchors.size() * stride + 1> places{};  // Zero ends a chain.
};

constexpr Index index = [] {
  Index built;
  std::uint16_t count = 0;
  for (std::size_t anchor = 0; anchor < anchors.size(); ++anchor) {
    for (std::size_t offset = 0; offset < stride; ++offset) {
      std::array<char, sizeof(std::uint64_t)> probe{};
      std::ranges::copy(anchors.at(anchor).substr(offset, probe_bytes), probe.begin());
      const std::size_t hash = hash_of(std::bit_cast<std::uint64_t>(probe));
      built.is_used.at(hash) = 1;
      std::uint16_t& head = built.first.at(hash % chains);
      built.places.at(++count) = {static_cast<std::uint8_t>(anchor), static_cast<std::uint8_t>(offset), head};
      head = count;
    }
  }
  return built;
}();

std::size_t hash_at(const char* at, std::size_t available = sizeof(std::uint64_t)) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, std::min(available, sizeof bytes));
  return hash_of(bytes);
}

bool is_in_anchor(std::string_view text, std::size_t at, std::size_t hash) {
  const auto alike = [](char seen, char wanted) {
    return seen == wanted || (wanted >= 'A' && (seen ^ wanted) == case_bit);
  };
  for (std::uint16_t place = index.first[hash % chains]; place != 0; place = index.places[place].next) {
    const auto [anchor, offset, next] = index.places[place];
    if (at < offset) continue;
    const std::string_view seen = text.substr(at - offset, anchors[anchor].size());
    if (seen == anchors[anchor] || std::ranges::equal(seen, anchors[anchor], alike)) return true;
  }
  return false;
}

/// Calls `found` with each offset until it returns false.
template <class Found>
void scan(std::string_view text, Found found) {
  constexpr std::size_t probes_at_once = 4;
  constexpr std::size_t block = probes_at_once * stride;
  std::size_t at = 0;
  while (at + probe_bytes <= text.size()) {
    for (; at + block + sizeof(std::uint64_t) <= text.size(); at += block) {
      unsigned any = 0;
      for (std::size_t probe = 0; probe < block; probe += stride)
        any |= index.is_used[hash_at(text.data() + at + probe)];
      if (any != 0) break;
    }
    for (const std::size_t end = at + block; at < end && at + probe_bytes <= text.size(); at += stride) {
      const std::size_t left = text.size() - at;
      const std::size_t hash = left >= sizeof(std::uint64_t) ? hash_at(&text[at]) : hash_at(&text[at], left);
      if (index.is_used[hash] != 0 && is_in_anchor(text, at, hash) && !found(at)) return;
    }
  }
}

}  // namespace

void find_anchors(std::string_view text, std::vector<std::uint32_t>& offsets) {
  scan(text, [&](std::size_t at) {
    offsets.push_back(static_cast<std::uint32_t>(at));
    return true;
  });
}

bool has_anchor(std::string_view text) {
  bool found = false;
  scan(text, [&](std::size_t) { return !(found = true); });
  return found;
}

std::size_t count_lines(std::string_view text) {
  constexpr std::size_t block = 4 * sizeof(ByteVector);
  constexpr std::size_t most_blocks = 31;  // More could overflow a byte of the sums.
  std::size_t count = 0;
  while (text.size() >= block) {
    ByteVector sums{};
    for (std::size_t blocks = std::min(text.size() / block, most_blocks); blocks != 0; --blocks) {
      for (std::size_t at = 0; at < block; at += sizeof sums) sums -= load_bytes(&text[at]) == '\n';
      text.remove_prefix(block);
    }
    for (const std::uint8_t sum : std::bit_cast<std::array<std::uint8_t, sizeof sums>>(sums)) count += sum;
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

}  // namespace gpureport
