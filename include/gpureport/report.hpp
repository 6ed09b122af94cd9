// Records: what a report said. What it did not say is an empty optional, string or vector.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace gpureport {

enum class Kind : std::uint8_t {
  device_query,
  bandwidth_test,
  nvbandwidth,
  environment,
  nvidia_smi,
  torch_environment,
  p2p_test
};
enum class Api : std::uint8_t { runtime, driver };
enum class Result : std::uint8_t { pass, fail };
enum class ComputeMode : std::uint8_t { shared, exclusive_thread, prohibited, exclusive_process, unknown };
enum class TestMode : std::uint8_t { quick, range, shmoo };
enum class Direction : std::uint8_t { host_to_device, device_to_host, device_to_device };
enum class Memory : std::uint8_t { pinned, pageable };
enum class Unit : std::uint8_t { megabytes_per_second, gigabytes_per_second };

/// What the driver asks for after a fault.
enum class Recovery : std::uint8_t { none, reset, reboot, drain_p2p, drain_and_reset };
/// How far a GPU has come in joining its NVSwitch fabric.
enum class Fabric : std::uint8_t { not_started, in_progress, completed, failed };
/// WSL and Jetson are Linux too, but get their driver in another way.
enum class Platform : std::uint8_t { other_linux, windows, wsl, jetson };

/// What it means when two machines disagree on a fact. The first four count as a difference.
enum class DifferenceClass : std::uint8_t {
  hardware,
  software,
  configuration,
  performance,
  placement,
  tolerated,
  not_compared,
  equal,
  reading,  ///< It changes from moment to moment, as a temperature does.
};

/// A CUDA version or a compute capability.
struct Version {
  std::uint16_t major = 0;
  std::uint16_t minor = 0;

  friend auto operator<=>(const Version&, const Version&) = default;
};

std::string to_string(Version version);

struct Device {
  using Count = std::optional<std::uint32_t>;
  using Bytes = std::optional<std::uint64_t>;
  using Flag = std::optional<bool>;
  using Pair = std::optional<std::array<std::uint32_t, 2>>;
  using Triple = std::optional<std::array<std::uint32_t, 3>>;

  std::string name;
  std::string uuid;
  std::string vbios_version;
  std::string mig_devices;  ///< Their profiles, sorted: "1g.10gb 3g.40gb", or "none".

  Bytes global_memory_bytes;
  Bytes max_memory_pitch_bytes;

  Count index;
  Count global_memory_mib;
  Count multiprocessors;
  Count cores_per_multiprocessor;
  Count cuda_cores;
  Count gpu_clock_mhz;
  Count memory_clock_mhz;
  Count memory_bus_bits;
  Count l2_cache_bytes;
  Count constant_memory_bytes;
  Count shared_memory_per_block_bytes;
  Count shared_memory_per_multiprocessor_bytes;
  Count texture_alignment_bytes;
  Count registers_per_block;
  Count warp_size;
  Count max_threads_per_multiprocessor;
  Count max_threads_per_block;
  Count copy_engines;
  Count pci_domain;
  Count pci_bus;
  Count pci_device;
  Count pcie_generation;
  Count pcie_lanes;
  Count pcie_max_generation;
  Count pcie_max_lanes;
  Count memory_total_mib;  ///< As nvidia-smi counts it, with what the driver reserves.
  Count memory_used_mib;
  Count process_count;
  Count active_nvlinks;
  Count temperature_celsius;
  Count ecc_uncorrected_errors;  ///< Since the driver was loaded.
  Count remapped_rows;           ///< After errors that could not be corrected.
  Count retired_pages;
  std::optional<double> power_limit_watts;

  Count max_texture_1d;
  Pair max_texture_2d;
  Triple max_texture_3d;
  Pair max_layered_1d;    ///< Width, layers.
  Triple max_layered_2d;  ///< Width, height, layers.
  Triple max_block_dim;
  Triple max_grid_dim;

  std::optional<Version> compute_capability;
  std::optional<ComputeMode> compute_mode;  ///< CUDA's "default" mode is ComputeMode::shared.

  Flag concurrent_copy;
  Flag kernel_time_limit;
  Flag integrated;
  Flag host_memory_mapping;
  Flag concurrent_kernels;
  Flag surface_alignment;
  Flag ecc_enabled;
  Flag tcc_driver;
  Flag unified_addressing;
  Flag managed_memory;
  Flag compute_preemption;
  Flag cooperative_launch;
  Flag cooperative_multi_device_launch;
  Flag persistence_mode;
  Flag mig_enabled;
  Flag row_remap_pending;
  Flag row_remap_failed;
  Flag page_retirement_pending;
  Flag hardware_slowdown;
  std::optional<Recovery> recovery_action;
  std::optional<Fabric> fabric_state;

  /// The `label: value` lines that this release does not know, in their order.
  std::vector<std::pair<std::string, std::string>> extra;

  friend bool operator==(const Device&, const Device&) = default;
};

struct PeerAccess {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool supported = false;

  friend auto operator<=>(const PeerAccess&, const PeerAccess&) = default;
};

/// What is known of one ordered pair of different GPUs: a matrix's row, and its column.
struct Link {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::string path;  ///< As `nvidia-smi topo -m` names it, such as NV12 or SYS.
  std::optional<std::uint64_t> p2p_bytes_per_second;
  std::optional<std::uint64_t> staged_bytes_per_second;  ///< With peer access off, so through the host.
  std::optional<std::uint64_t> read_bytes_per_second;
  std::optional<std::uint64_t> write_bytes_per_second;
  std::optional<double> latency_us;

  friend bool operator==(const Link&, const Link&) = default;
};

struct Transfer {
  std::optional<Direction> direction;
  std::optional<Memory> memory;
  std::optional<Unit> unit;
  std::optional<std::uint32_t> device;  ///< Where a report has a figure for each GPU.
  std::optional<std::uint64_t> size_bytes;
  std::optional<double> value;                    ///< As printed, in `unit`.
  std::optional<std::uint64_t> bytes_per_second;  ///< The comparable figure.
  std::optional<double> spread_percent;           ///< Of a live measurement's batches.

  friend bool operator==(const Transfer&, const Transfer&) = default;
};

/// Why a run failed.
struct Failure {
  std::string call;
  std::optional<std::uint32_t> code;
  std::string message;

  friend bool operator==(const Failure&, const Failure&) = default;
};

/// A line that tells of trouble with a GPU, whichever program printed it.
struct Symptom {
  std::string id;                     ///< Which message it is; docs/findings.md has the kinds.
  std::optional<std::uint32_t> code;  ///< The number of the error, the Xid or the architecture.
  std::string detail;                 ///< The library, version or PCI address that it names.
  std::string text;                   ///< The first such line, or its telling part.
  std::uint64_t line = 0;             ///< Where that is.
  std::uint64_t count = 1;            ///< How many such lines there are.

  friend bool operator==(const Symptom&, const Symptom&) = default;
};

/// A file's name, stored once for all the sources in that file.
class FileName {
 public:
  FileName() = default;
  explicit FileName(std::string name) : name_(std::make_shared<const std::string>(std::move(name))) {}

  [[nodiscard]] std::string_view str() const { return name_ ? *name_ : std::string_view(); }

  friend bool operator==(const FileName& a, const FileName& b) { return a.str() == b.str(); }

 private:
  std::shared_ptr<const std::string> name_;
};

/// One place where a report stands.
struct Source {
  FileName file;
  std::uint64_t first_line = 0;
  std::uint64_t last_line = 0;
  bool banner = false;     ///< It has the program's opening line, so it is a run and not a quotation.
  bool truncated = false;  ///< It was cut off.

  /// The file that held the saved record, if it was read back from one. It is not saved, and not compared.
  FileName saved_in;

  friend bool operator==(const Source& a, const Source& b) {
    return std::tie(a.file, a.first_line, a.last_line, a.banner, a.truncated) ==
           std::tie(b.file, b.first_line, b.last_line, b.banner, b.truncated);
  }
};

/// docs/records.md says what each means.
enum class NoteCode : std::uint8_t {
  unescaped,
  markup_removed,
  characters_replaced,
  prefix_removed,
  unwrapped,
  joined,
  dropped,
  contradiction,
  skipped,
  more_notes,
  truncated,
  device_count,
  cores_guessed,
  no_direction,
  unit_ambiguous,
  no_report,
  unknown_key,
  device_failed,
  busy,
  size_unknown,
  unread_result,
  power_unread,
  unread_test,
  late_samples,
};

/// Something that was repaired, dropped or doubted.
struct Note {
  NoteCode code = NoteCode::skipped;
  std::uint64_t line = 0;  ///< Zero in a live report.
  std::string message;

  friend bool operator==(const Note&, const Note&) = default;
};

/// The line that a fact was read from.
struct Origin {
  std::string_view key;  ///< The field's; `value` for a transfer, `peer_access` or `error`.
  std::uint32_t item =
      0;  ///< The position of its device, transfer or pair in the report; for a link, its `from`.
  std::uint64_t line = 0;
  bool repaired = false;

  friend bool operator==(const Origin&, const Origin&) = default;
};

struct Report {
  Kind kind = Kind::device_query;
  std::optional<Api> api;
  std::optional<Result> result;
  std::optional<TestMode> mode;
  std::optional<Platform> platform;  ///< As the text around the report shows it.
  std::optional<bool> in_container;
  std::optional<bool> cumulative;
  std::optional<bool> write_combined;
  std::optional<Version> driver_version;  ///< The newest CUDA that the driver serves.
  std::optional<Version> runtime_version;
  std::optional<Version> nvcc_version;
  std::optional<Version> nvbandwidth_version;
  std::optional<Version> torch_cuda_version;  ///< The CUDA that PyTorch was built with.
  std::optional<Version> gcc_version;
  std::optional<bool> torch_has_cuda;  ///< False for a build that uses no GPU of any vendor.
  std::optional<bool> torch_sees_gpu;
  std::optional<std::uint32_t> device_count;
  std::optional<std::uint32_t> tdr_level;
  std::optional<std::uint32_t> tdr_delay_seconds;
  std::string host;
  std::string time;                ///< When a live report was taken, in UTC.
  std::string driver_release;      ///< Such as 580.178.04.
  std::string bug_report_version;  ///< That of nvidia-bug-report.sh, whose file is all about one machine.
  std::string torch_version;       ///< Such as 2.4.0+cu121.
  std::optional<Failure> error;

  std::vector<Device> devices;
  std::vector<PeerAccess> peer_access;
  std::vector<Link> links;  ///< In the order of `from`, and then of `to`.
  std::vector<Transfer> transfers;
  std::vector<Symptom> symptoms;
  std::vector<Source> sources;
  std::vector<Note> notes;
  std::vector<Origin> origins;  ///< Empty unless they were asked for. They are not saved.

  /// Whether every copy of it was cut off.
  [[nodiscard]] bool cut_off() const {
    return !sources.empty() && std::ranges::all_of(sources, &Source::truncated);
  }

  /// The place to send a reader to: a whole run if there is one. There must be a source.
  [[nodiscard]] const Source& best_source() const {
    const auto merit = [](const Source& s) { return std::pair(!s.truncated, s.banner); };
    const auto whole = std::ranges::find(sources, std::pair(true, true), merit);  // There may be thousands.
    return whole != sources.end() ? *whole : *std::ranges::max_element(sources, {}, merit);
  }

  [[nodiscard]] bool has_note(NoteCode code) const {
    return std::ranges::count(notes, code, &Note::code) != 0;
  }

  friend bool operator==(const Report&, const Report&) = default;
};

}  // namespace gpureport
