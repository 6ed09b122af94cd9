// deviceQuery and deviceQueryDrv, from CUDA 2 to 13.
#pragma once

#include "formats/device_query/tokens.hpp"
#include "grammar/samples.hpp"
#include "record/failure_messages.hpp"

namespace gpureport::grammar::device_query {

namespace type = gpureport::device_query::type;
namespace own = gpureport::device_query::own;

// Values

using no = grammar::no<spelling<"deviceQuery">>;

template <FactName Key>
using flag = fact<Key, shared<sor<yes, no>>>;

template <FactName Key>
using bytes = fact<Key, shared<number, word<"bytes">>>;

using gigahertz = clock<1'000'000, any_decimal, word<"GHz">>;
using kilohertz = clock<1, number, word<"kilohertz">>;

/// No clock is a few MHz, or has six digits: 2.619 has a separator, and 877.000 has decimals.
struct megahertz_digits
    : sor<seq<not_at<rep<3, digit>>, at<thousands>, sor<decimal<thousands, digit, opt<digit>>, thousands>>,
          seq<not_at<digit, point>, sor<any_decimal, number>>> {};
using megahertz = clock<1'000, megahertz_digits, word<"MHz">>;

struct gpu_clock : sor<seq<fact<"gpu_clock_mhz", megahertz>,
                           opt<mark<'('>, fact<own::rounded_clock, gigahertz>, opt<mark<')'>>>>,
                       fact<"gpu_clock_mhz", gigahertz>> {};

struct exact_memory : seq<mark<'('>, bytes<"global_memory_bytes">, opt<mark<')'>>> {};

/// Some builds round it in a unit of their own. The bytes behind it say more.
struct rounded_otherwise : seq<gap, plus<sor<digit, one<'.', ','>>>, gap,
                               one_word_of<"GBytes", "GiB", "GB", "MiB", "MB">, at<mark<'('>>> {};
struct global_memory : sor<bytes<"global_memory_bytes">, seq<rounded_otherwise, parts<exact_memory>>,
                           parts<fact<"global_memory_mib", number, word<"MBytes">>, exact_memory>> {};

struct next_number : seq<mark<','>, number> {};
struct one_d : seq<word<"1D=(">, number, mark<')'>> {};
struct two_d : seq<opt<mark<','>>, word<"2D=(">, number, next_number, mark<')'>> {};
struct three_d : seq<opt<mark<','>>, word<"3D=(">, number, next_number, next_number, mark<')'>> {};
struct layers : seq<next_number, word<"layers">> {};
struct triple : seq<mark<'('>, number, next_number, next_number, mark<')'>> {};
struct times : mark<'x', 'X'> {};

template <FactName Key>
struct product : bare<Key, number, times, number, times> {};

struct textures : seq<opt<word<"s">>, opt<word<"(x,y,z)">>, colon,
                      parts<fact<"max_texture_1d", one_d>, fact<"max_texture_2d", two_d>,
                            fact<"max_texture_3d", three_d>>> {};

/// For a capability that they did not know, the samples up to 4.2 printed -1 cores.
template <FactName Key, class Unit>
struct cores : sor<fact<Key, number, Unit>, seq<mark<'-'>, disable<number>, Unit, unreadable>> {};

struct cores_line : parts<seq<mark<',', 'x'>, mark<'('>, cores<"cores_per_multiprocessor", mark<')'>>,
                              word<"CUDA Cores/MP">, colon>,
                          cores<"cuda_cores", word<"CUDA Cores">>> {};

struct concurrent_copy
    : seq<flag<"concurrent_copy">,
          opt<word<"with">, parts<fact<"copy_engines", number, word<"copy">>>, opt<word<"engine(s)">>>> {};

struct ecc : sor<truth<true, spelling<"Enabled">>, truth<false, spelling<"Disabled">>, yes, no> {};

struct driver_model : sor<truth<true, spelling<"TCC">, opt<word<"(Tesla Compute Cluster Driver)">>>,
                          truth<false, spelling<"WDDM">, opt<word<"(Windows Display Driver Model)">>>> {};

struct mode_name
    : sor<means<"default", spelling<"Default">>, means<"exclusive_process", spelling<"Exclusive Process">>,
          means<"exclusive_thread", spelling<"Exclusive">, at<mark<'('>>>,
          means<"prohibited", spelling<"Prohibited">>, means<"unknown", spelling<"Unknown">>> {};

struct mode_meaning
    : sor<word<"(multiple host threads can use ::cudaSetDevice() with device simultaneously)">,
          word<"(multiple host threads can use this device simultaneously)">,
          word<"(only one host thread in one process is able to use ::cudaSetDevice() with this device)">,
          word<"(only one host thread at a time can use this device)">,
          word<"(no host thread can use ::cudaSetDevice() with this device)">,
          word<"(no host thread can use this device)">,
          word<"(many threads in one process is able to use ::cudaSetDevice() with this device)">> {};

struct compute_mode : seq<fact<"compute_mode", mode_name, word_end>, opt<mode_meaning>, opt<mark<'>'>>> {};

template <FactName Key>
using before_slash = fact<Key, number, mark<'/'>>;

// The lines of a device

/// After a label, another word makes it a longer label that is not ours. A table may end its cell.
struct label_end : seq<sor<mark<':'>, not_at<star<blank>, lower>>, opt<mark<'&', ',', ';'>>> {};

template <literal Label, class... Parts>
using line = token<type::field, Label, label_end, parts<Parts...>>;

template <literal Label, class... Parts>
using terse_line = token<type::terse_field, Label, anchor<Label + ':', mark<':'>>, parts<Parts...>>;

template <literal Label, class... Rules>
using free_line = token<type::field, Label, Rules...>;

using driver_version = fact<"driver_version", cuda_version>;
using runtime_version = fact<"runtime_version", cuda_version>;

// clang-format off
using device_lines = tokens<
    free_line<"CUDA Driver Version",
              sor<seq<word<"/ Runtime Version">, colon, parts<driver_version, seq<mark<'/'>, runtime_version>>>,
                  seq<mark<':'>, parts<driver_version>>>>,
    free_line<"CUDA Runtime Version", mark<':'>, parts<runtime_version>>,
    line<"CUDA Capability Major/Minor version number", fact<"compute_capability", version>>,
    line<"CUDA Capability Major revision number", bare<own::major>>,
    line<"CUDA Capability Minor revision number", bare<own::minor>>,
    terse_line<"Major revision number", bare<own::major>>,
    terse_line<"Minor revision number", bare<own::minor>>,
    line<"Total amount of global memory", global_memory>,

    free_line<"(", fact<"multiprocessors", number, mark<')'>>, anchor<"Multiprocessors">, cores_line>,
    line<"Multiprocessors x Cores/MP = Cores",
         fact<"multiprocessors", number, word<"(MP)">>,
         seq<times, cores<"cores_per_multiprocessor", word<"(Cores/MP)">>>,
         seq<mark<'='>, cores<"cuda_cores", word<"(Cores)">>>>,
    terse_line<"Number of multiprocessors", bare<"multiprocessors">>,
    terse_line<"Number of cores", bare<"cuda_cores">>,

    line<"GPU Max Clock rate", gpu_clock>,
    line<"GPU Clock rate", gpu_clock>,
    line<"GPU Clock Speed", gpu_clock>,
    terse_line<"Clock rate", fact<"gpu_clock_mhz", sor<gigahertz, kilohertz>>>,
    line<"Memory Clock rate", fact<"memory_clock_mhz", megahertz>>,
    line<"Memory Bus Width", fact<"memory_bus_bits", number, opt<mark<'-'>>, word<"bit">, opt<one<'s'>>>>,
    line<"L2 Cache Size", bytes<"l2_cache_bytes">>,

    free_line<"Maximum Texture Dimension Size", textures>,
    free_line<"Max Texture Dimension Size", textures>,
    line<"Maximum Layered 1D Texture Size, (num) layers", fact<"max_layered_1d", one_d, layers>>,
    line<"Maximum Layered 2D Texture Size, (num) layers", fact<"max_layered_2d", two_d, layers>>,
    line<"Max Layered Texture Size (dim) x layers",
         fact<"max_layered_1d", one_d, times, number, at<mark<','>>>, bare<"max_layered_2d", two_d, times>>,

    line<"Total amount of constant memory", bytes<"constant_memory_bytes">>,
    line<"Total amount of shared memory per block", bytes<"shared_memory_per_block_bytes">>,
    line<"Total shared memory per multiprocessor", bytes<"shared_memory_per_multiprocessor_bytes">>,
    line<"Total number of registers available per block", bare<"registers_per_block">>,
    line<"Warp size", bare<"warp_size">>,
    line<"Maximum number of threads per multiprocessor", bare<"max_threads_per_multiprocessor">>,
    line<"Maximum number of threads per block", bare<"max_threads_per_block">>,
    line<"Max dimension size of a thread block (x,y,z)", fact<"max_block_dim", triple>>,
    free_line<"Max dimension size of a grid size", word<"(x,y,z)">, colon, parts<fact<"max_grid_dim", triple>>>,
    line<"Maximum sizes of each dimension of a block", product<"max_block_dim">>,
    line<"Maximum sizes of each dimension of a grid", product<"max_grid_dim">>,
    line<"Maximum memory pitch", bytes<"max_memory_pitch_bytes">>,
    line<"Texture alignment", bytes<"texture_alignment_bytes">>,

    line<"Concurrent copy and kernel execution", concurrent_copy>,
    line<"Concurrent copy and execution", concurrent_copy>,
    line<"Run time limit on kernels", flag<"kernel_time_limit">>,
    line<"Integrated GPU sharing Host Memory", flag<"integrated">>,
    terse_line<"Integrated", flag<"integrated">>,
    line<"Support host page-locked memory mapping", flag<"host_memory_mapping">>,
    line<"Concurrent kernel execution", flag<"concurrent_kernels">>,
    line<"Alignment requirement for Surfaces", flag<"surface_alignment">>,
    free_line<"Device has ECC support", opt<word<"enabled">, at<gap, sor<one<':'>, yes, no>>>, label_end,
              parts<fact<"ecc_enabled", ecc>>>,
    line<"Device is using TCC driver mode", flag<"tcc_driver">>,
    line<"CUDA Device Driver Mode (TCC or WDDM)", fact<"tcc_driver", driver_model>>,
    line<"Device supports Unified Addressing (UVA)", flag<"unified_addressing">>,
    line<"Device supports Managed Memory", flag<"managed_memory">>,
    line<"Device supports Compute Preemption", flag<"compute_preemption">>,
    line<"Supports Cooperative Kernel Launch", flag<"cooperative_launch">>,
    line<"Supports MultiDevice Co-op Kernel Launch", flag<"cooperative_multi_device_launch">>,
    line<"Device PCI Domain ID / Bus ID / location ID",
         before_slash<"pci_domain">, before_slash<"pci_bus">, bare<"pci_device">>,
    line<"Device PCI Bus ID / PCI location ID", before_slash<"pci_bus">, bare<"pci_device">>,

    // The mode has a line of its own, which other text may have parted from its label.
    terse_line<"Compute Mode", seq<opt<printed_break>, opt<mark<'<'>>, compute_mode>>,
    free_line<"<", at<gap, mode_name, sor<mode_meaning, word<"(multiple host">>>, compute_mode>,

    token<type::guessed_cores, "MapSMtoCores",
          sor<seq<word<"for SM">, disable<gap, version>, word<"is undefined.">,
                  opt<word<"Default to use">, disable<number>, word<"Cores/SM">>>,
              star<not_one<'\n'>>>>>;
// clang-format on

// What stands around the devices

using api =
    fact<"api", sor<means<"runtime", spelling<"(Runtime API">>, means<"driver", spelling<"(Driver API">>>>;
struct linking : sor<seq<word<") version (CUDART">, sor<word<"static">, word<"dynamic">>, word<"linking)">>,
                     word<") statically linked version">, one<')'>> {};

template <literal Opening, literal Noun, class... Rest>
using count_line = token<type::count, Opening, fact<"device_count", number>, anchor<Noun>, Rest...>;

using no_devices = states<"device_count", zero>;

struct one_line_name : up_to<255, one<'"'>, not_one<'\n'>> {};
struct wrapped_name : up_to<120, one<'"'>, not_one<':'>> {};
using quoted_name = fact<"name", text<not_at<one<'"'>>, sor<one_line_name, wrapped_name>>, plus<one<'"'>>>;

template <FactName Key>
struct peer_gpu
    : seq<gap, up_to<120, seq<one<'('>, word<"GPU">>>, fact<Key, word<"(GPU">, number, mark<')'>>> {};

struct peer_access : parts<seq<peer_gpu<"from">, word<"->">, peer_gpu<"to">, colon, flag<"supported">>> {};

struct after_listed_name : sor<one<',', '['>, result_label, spelling<old_pass_word>, spelling<"CUDA">> {};
struct listed_name
    : seq<opt<mark<','>>, word<"Device">, opt<disable<number>>, mark<'='>,
          sor<up_to<60, after_listed_name, sor<name_character, one<'\n'>>>, up_to<120, line_end>>> {};

// clang-format off
using frame = tokens<
    token<type::banner, "CUDA Device Query", opt<mark<','>>, api, opt<linking>>,

    count_line<"Detected", "CUDA Capable device", opt<word<"(s)">>>,
    count_line<"Found", "CUDA Capable device", opt<word<"(s)">>>,
    count_line<"There is", "device supporting CUDA">,
    count_line<"There are", "devices supporting CUDA">,
    token<type::count, "There is no device supporting CUDA", no_devices>,
    token<type::count, "There are no available device(s) that support CUDA", no_devices>,

    token<type::quoted_device, "Device", device_index, mark<'"'>, star<one<'"'>>, parts<quoted_name>>,

    token<type::peer, "> Peer access from", peer_access>,
    token<type::peer, "Peer access from", peer_access>,
    token<type::peer, "> Peer-to-Peer (P2P) access from", peer_access>,
    token<type::peer, "Peer-to-Peer (P2P) access from", peer_access>,

    token<type::summary, "deviceQuery, CUDA Driver = CUDART">,
    token<type::summary, "CUDA Driver Version =", parts<driver_version>>,
    token<type::summary, "CUDA Runtime Version =", parts<runtime_version>>,
    token<type::summary, "NumDevs =", parts<bare<"device_count">>, star<listed_name>>,

    token<type::failure, "cudaGetDeviceCount returned", call_failure<"cudaGetDeviceCount">>,
    token<type::failure, "deviceQuery:", fact<"message", text<text_from<loader_failures>, gap, plus<not_one<':', '\n'>>, at<one<':'>>>>,
          star<not_one<'\n'>>>,
    token<type::failure, "cuInit(0) returned", call_failure<"cuInit">>,
    token<type::failure, "cudaGetDeviceCount FAILED", implies<"call", "cudaGetDeviceCount">,
          fact<"message", text_from<early_sample_failures>>>>;
// clang-format on

/// A line in a device's block that this release has no rule for.
struct unknown_label
    : seq<upper, up_to<80, one<':'>, sor<alnum, one<' ', '/', '(', ')', ',', '-', '.', '\n', seam>>>> {};
struct unknown_value : seq<not_at<eof>, up_to<120, eof, not_one<':'>>> {};
struct unknown_line : seq<unknown_label, one<':'>, plus<filler>, unknown_value> {};

}  // namespace gpureport::grammar::device_query
