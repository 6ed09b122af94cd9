// What people paste beside a report: nvidia-smi's header and failures, nvcc's version, Windows' watchdog
// keys.
#pragma once

#include "grammar/tokens.hpp"

namespace gpureport::grammar::environment {

struct release_part : plus<digit, opt<seams, at<sor<digit, one<'.'>>>>> {};
using driver_release = fact<"driver_release",
                            text<at<rep<3, digit, opt<seams>>>, release_part, one<'.'>, opt<seams>,
                                 release_part, opt<one<'.'>, opt<seams>, release_part>>,
                            not_at<opt<one<'.'>>, opt<seams>, eof>>;

struct hexadecimal : plus<xdigit> {};

/// As regedit exports it, as `reg query` prints it, and as PowerShell does.
template <literal Key>
struct registry_value
    : sor<fact<Key, word<"\"=dword:">, at<rep<8, xdigit>>, hexadecimal>,
          fact<Key, word<"REG_DWORD 0x">, hexadecimal, not_at<eof>>, seq<mark<':'>, bare<Key>, line_end>> {};

using from_smi = implies<"call", "nvidia-smi">;

template <literal Message>
using smi_failure = token<Role::environment, Message, from_smi, implies<"message", Message>>;

// clang-format off
using lines = choice<
    token<Role::environment, "NVIDIA-SMI", gap, plus<sor<digit, one<'.', seam>>>, word<"Driver Version:">, driver_release,
          opt<word<"CUDA Version:">, fact<"driver_version", version>>>,
    smi_failure<"NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver">,
    smi_failure<"Failed to initialize NVML: Driver/library version mismatch">,
    smi_failure<"Failed to initialize NVML: Unknown Error">,
    smi_failure<"Failed to initialize NVML: Insufficient Permissions">,
    smi_failure<"Failed to initialize NVML: GPU access blocked by the operating system">,
    smi_failure<"Unable to determine the device handle for GPU">,
    smi_failure<"No devices were found">,
    token<Role::environment, "Cuda compilation tools, release", fact<"nvcc_version", version, mark<','>>>,
    token<Role::environment, "TdrLevel", registry_value<"tdr_level">>,
    token<Role::environment, "TdrDelay", registry_value<"tdr_delay_seconds">>>;
// clang-format on

}  // namespace gpureport::grammar::environment
