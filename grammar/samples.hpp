// What NVIDIA's samples have in common: device lines, verdicts and failures.
#pragma once

#include "grammar/tokens.hpp"

namespace gpureport::grammar {

using device_index = fact<"index", number, mark<':'>>;

// Without quotes a name ends with its line, unless what must follow it shows where else it ends.

struct pci_address : seq<one<'('>, rep<4, gap, xdigit>, up_to<24, one<')'>>, one<')'>> {};
struct after_name : sor<spelling<"Quick Mode">, spelling<"Range Mode">, spelling<"Shmoo Mode">,
                        spelling<"Host to Device">, spelling<"Running">, spelling<"CUDA Driver Version">,
                        pci_address, seq<spelling<"Device">, number, mark<':'>>> {};
struct name_character : sor<alnum, one<' ', '\t', '-', '_', '(', ')', '.', '/', '+', seam>> {};
using unquoted_name =
    fact<"name",
         text<alpha, sor<up_to<100, after_name, sor<name_character, filler>>,
                         seq<up_to<100, line_end, name_character>, not_at<star<blank>, opt<seams>, eof>>>>>;

/// Listed so that they are read whole and clean, however they were wrapped.
struct known_error_text : sor<phrase<"CUDA driver version is insufficient for CUDA runtime version">,
                              phrase<"no CUDA-capable device is detected">, phrase<"unknown error">,
                              phrase<"initialization error">, phrase<"invalid device ordinal">,
                              phrase<"out of memory">, phrase<"system not yet initialized">,
                              phrase<"system has unsupported display driver / cuda driver combination">,
                              phrase<"forward compatibility was attempted on non supported HW">,
                              phrase<"CUDA driver is a stub library">,
                              phrase<"CUDA-capable device(s) is/are busy or unavailable">,
                              phrase<"all CUDA-capable devices are busy or unavailable">,
                              phrase<"OS call failed or operation not supported on this OS">> {};

struct error_text_end : sor<one<'\n', '"'>, spelling<"Result =">, spelling<"CUDA error at">> {};
using error_text =
    fact<"message", sor<known_error_text, text<not_at<error_text_end>, alpha, up_to<160, error_text_end>>>>;

struct arrow : word<"->"> {};

template <literal Call>
struct returned : seq<word<"returned">, implies<"call", Call>,
                      sor<fact<"code", number, at<arrow>>, bare<"code">>, opt<arrow, parts<error_text>>> {};

struct code_mark : spelling<"code="> {};

template <literal Word>
using pass = fact<"result", means<"pass", word<Word>, not_at<alpha>>>;

template <literal Word>
using fail = fact<"result", means<"fail", word<Word>, not_at<alpha>>>;

using passed = implies<"result", "pass">;
using failed = implies<"result", "fail">;

// clang-format off
using sample_lines = choice<
    token<Role::starting, "Starting...">,
    token<Role::device, "Device", device_index, unquoted_name, opt<pci_address>>,

    token<Role::verdict, "Result = PASS", passed>,
    token<Role::verdict, "Result = FAIL", failed>,
    token<Role::old_verdict, "&&&&", opt<word<"Test">>, sor<pass<"PASSED">, fail<"FAILED">>, opt<blank, plus<alpha>>>,
    token<Role::old_verdict, "Test", sor<pass<"PASSED">, fail<"FAILED">>>,
    token<Role::old_verdict, "PASSED", passed>,
    token<Role::old_verdict, "FAILED", failed>,

    token<Role::stderr_failure, "CUDA error at", fact<"file", text<up_to<300, code_mark>>>,
          fact<"code", code_mark, number, mark<'('>>, fact<"message", text<up_to<60, one<')'>>>>, one<')'>,
          opt<mark<'"'>, fact<"call", text<plus<sor<identifier_other, seams>>>>, opt<up_to<200, one<'"'>>, one<'"'>>>>,
    token<Role::stderr_failure, "checkCudaErrors() Driver API error =", fact<"code", number, mark<'"'>>, error_text,
          opt<mark<'"'>, word<"from file <">, fact<"file", text<up_to<300, one<'>'>>>>, word<">, line">, disable<number>>>,

    token<Role::chatter, "[", up_to<40, one<']'>>, one<']'>, opt<mark<'-'>>, word<"test results">>,
    token<Role::chatter, "Press ENTER to exit">,
    token<Role::chatter, "CategoryInfo", star<not_one<'\n'>>>,
    token<Role::chatter, "Press <Enter> to Quit">,
    // PowerShell's complaint repeats the line that was pasted into it, or a part of that line.
    token<Role::chatter, "At line:", plus<digit>, word<"char:">, up_to<200, seq<one<'+'>, blank, not_one<'\n'>>>, star<not_one<'\n'>>>>;
// clang-format on

}  // namespace gpureport::grammar
