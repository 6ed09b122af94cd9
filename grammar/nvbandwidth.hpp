// nvbandwidth's text output.
#pragma once

#include "grammar/environment.hpp"

namespace gpureport::grammar::nvbandwidth {

struct two_decimals : seq<decimal<digits<seams>, digit, opt<any_break>, digit>, not_at<digit>> {};
struct cell : sor<fact<"value", two_decimals>, fact<"value", phrase<"N/A">>> {};

/// The row of a matrix: a figure for each GPU.
using figures = unlabelled<Role::figures, one<'0'>, plus<at<filler>, cell>>;

using test_name =
    fact<"test", text<plus<sor<lower, seams>>, one<'_'>, plus<sor<lower, digit, seams, one<'_'>>>>>;

// clang-format off
using lines = choice<
    token<Role::nvbandwidth_banner, "nvbandwidth Version:", opt<mark<'v'>, fact<"nvbandwidth_version", version>>>,
    token<Role::nvbandwidth_header, "CUDA Runtime Version:", disable<gap, api_level>>,
    token<Role::nvbandwidth_header, "CUDA Driver Version:", fact<"driver_version", api_level>>,
    token<Role::nvbandwidth_header, "Driver Version:", environment::driver_release>,
    token<Role::test, "Running", test_name, one<'.'>>,
    token<Role::chatter, "memcpy", up_to<60, spelling<"bandwidth (GB/s)">>, spelling<"bandwidth (GB/s)">>,
    token<Role::sum, "SUM", test_name, fact<"value", two_decimals>>>;
// clang-format on

}  // namespace gpureport::grammar::nvbandwidth
