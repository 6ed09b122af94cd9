// Lines that tell of trouble with a GPU, and what else they hold.
#pragma once

#include "formats/environment/tokens.hpp"
#include "grammar/tokens.hpp"
#include "record/cuda_error_texts.hpp"
#include "record/symptom_table.hpp"

namespace gpureport::grammar::symptoms {

namespace type = gpureport::environment::type;
namespace own = gpureport::environment::own;

/// "CUDA error 35", "CUDA error: code=35" and "cuda runtime error (35)", but not "CUDA error 0x1" or
/// "cuInit 2.5".
struct code_word
    : sor<one_word_of<"code", "err", "error", "status", "result", "returned", "failed", "with", "number">,
          one<' ', ':', '=', '(', ')', ',', '#', '['>> {};
struct error_number
    : seq<rep_opt<12, code_word>,
          states<"code", unbroken_digits, not_at<sor<alnum, seq<one<'.', ':', '/'>, digit>>>>> {};

template <literal Opening>
using error_words = token<type::error_words, Opening, not_at<lower>, opt<error_number>>;

template <literal Opening>
using failed_call =
    token<type::error_words, Opening, opt<one<'('>, opt<digit>, one<')'>>,
          at<rep_opt<3, one<' ', ':'>>, one_word_of<"failed", "returned", "err", "error">>, error_number>;

template <literal Word>
using everyday_error = token<type::everyday_error_words, Word, one<':', ']'>>;

struct name_part : plus<sor<identifier_other, seams>> {};

// clang-format off
using lines = tokens<
    token_from<type::message, symptom_rows, own::words>,
    token_from<type::error_text, cuda_own_texts, own::words>,
    token_from<type::everyday_error_text, cuda_everyday_texts, own::words, word_end>,
    token<type::error_name, "CUDA_ERROR_", name_part>,
    token<type::error_name, "cudaError", at<upper>, name_part>,
    error_words<"CUDA error">,
    error_words<"CUDA failure">,
    error_words<"CUDA runtime error">,
    error_words<"CUDA driver error">,
    failed_call<"cuInit">,
    failed_call<"cudaGetDeviceCount">,
    failed_call<"cudaSetDevice">,
    everyday_error<"Error">,
    everyday_error<"Exception">,
    everyday_error<"fatal">>;
// clang-format on

/// Calls whose failure may be told with an everyday text, the samples' own failures, and the frameworks'
/// usual one. They have no token here, but the scan must stop at them.
inline constexpr auto calls = std::to_array<std::string_view>(
    {"cudaMalloc", "cudaMemcpy", "cudaSuccess", "GPUassert:", "cudaGetLastError", "cudaDeviceSynchronize",
     "cudaStreamSynchronize", "cuMemAlloc", "cuCtxCreate", "cuInit failed", "cudaHostAlloc",
     "checkCudaErrors() Driver", "Result = FAIL", "RuntimeError"});

// The rest of such a line

/// Finds the rule at the start of any word.
template <class Rule>
struct somewhere : until<Rule, sor<plus<alpha>, any>> {};

/// What a rule reads for its caller.
template <class... Rules>
struct picked : seq<Rules...> {};

struct first_number : somewhere<picked<plus<digit>>> {};
struct dotted_version : seq<star<blank>, picked<plus<digit>, one<'.'>, plus<digit>>> {};
struct gcc_limit : somewhere<picked<plus<digit>, opt<one<'.'>, plus<digit>>>> {};
struct api_version : somewhere<seq<exactly<"version ">, picked<rep_min_max<4, 5, digit>>>> {};
struct xid_address
    : somewhere<seq<one<'('>, opt<exactly<"PCI:">>, picked<plus<sor<xdigit, one<':', '.'>>>>>> {};
struct xid_number : somewhere<seq<one<')'>, one<':'>, star<blank>, picked<plus<digit>>, one<',', ' '>>> {};
struct architecture
    : somewhere<seq<sor<exactly<"sm_">, exactly<"compute_">>, picked<rep_min_max<2, 3, digit>>>> {};

struct library_name
    : sor<exactly<"cuda.">, exactly<"cudart">, exactly<"cublas">, exactly<"cudnn">, exactly<"cufft">,
          exactly<"curand">, exactly<"cusolver">, exactly<"cusparse">, exactly<"cupti">, exactly<"cufile">,
          exactly<"cutensor">, exactly<"nccl">, exactly<"nvrtc">, exactly<"nvJitLink">, exactly<"nvToolsExt">,
          exactly<"nvvm">, exactly<"nvinfer">, exactly<"nvidia-">, exactly<"nvcuda">, exactly<"nvshmem">,
          exactly<"npp">> {};
struct file_character : sor<identifier_other, one<'-', '+'>, seq<one<'.'>, at<alnum>>> {};
struct library : somewhere<picked<at<opt<exactly<"lib">>, library_name>,
                                  at<until<sor<exactly<".so">, exactly<".dll">>, file_character>>,
                                  rep_max<60, file_character>>> {};

struct gpu_context : somewhere<sor<seq<one<'c'>, one<'u'>, upper>, spelling<"cuda">, spelling<"nvidia">,
                                   exactly<"GPU">, exactly<"THCuda">, spelling<"fabric">>> {};
/// Without a path that only leads through CUDA's folder.
struct gpu_words : until<sor<one_word_of<"CUDA", "GPU", "GPUs", "NVML", "NCCL", "NVIDIA", "cuBLAS", "cuDNN",
                                         "NVLink", "cuda", "nvcc", "Triton">,
                             seq<exactly<"cu">, opt<exactly<"da">>, upper>>,
                         sor<seq<one<'/', '\\'>, star<not_one<' '>>>, plus<alnum>, any>> {};
struct end_of_error_word : sor<exactly<"rror">, exactly<"RROR">, exactly<"tion">, exactly<"atal">> {};
struct torch_context : somewhere<spelling<"torch">> {};
struct host_memory
    : somewhere<
          sor<exactly<"pinned">, exactly<"HostAlloc">, exactly<"MallocHost">, exactly<"HostRegister">>> {};
struct linker_option : somewhere<seq<blank, one<'-'>, alpha>> {};
template <char... Marks>
struct before_answer
    : rep_opt<24, sor<space, one<')', '"', '\'', ':', '?', '`', '#', Marks...>,
                      one_word_of<"is", "returns", "gives">, seq<exactly<"Out[">, plus<digit>, one<']'>>>> {};
struct before_word : before_answer<'=', '-', '>'> {};
/// One `print` may show versions and counts too. Of several truth values, the one that is meant is not known.
struct other_value : seq<sor<seq<digit, star<not_one<' ', '\n'>>>, exactly<"None">>, plus<space>> {};
struct printed_false
    : seq<rep_max<120, not_one<'\n'>>, one<'\n'>, rep_opt<3, other_value>, exactly<"False">,
          rep_opt<3, plus<one<' '>>, sor<exactly<"None">, plus<sor<digit, one<'.'>>>>>, star<blank>, eolf> {};
struct answer_false : sor<seq<before_word, spelling<"False">, not_at<sor<one<':'>, exactly<" True">>>>,
                          seq<at<one<')', ','>>, printed_false>> {};
struct answer_no_gpu
    : sor<seq<one<'"', '\''>, exactly<"GPU">, before_word, exactly<"[]">>,
          seq<before_word, exactly<"[CpuDevice(">>, seq<before_answer<>, one<'0'>, star<blank>, eolf>> {};
struct gpu_number_last : somewhere<seq<exactly<"GPU ">, plus<digit>, one<':'>, star<blank>, eof>> {};
struct success_status : sor<spelling<"SUCCESS">, not_at<any>> {};
struct no_error : seq<star<one<' ', ':', '='>>,
                      sor<spelling<"no error">, spelling<"cudaSuccess">, spelling<"none">, one<'%', '{'>>> {};

/// What stands before the words where they are only searched for, or are a program's source.
struct code_before
    : sor<seq<star<blank>,
              sor<exactly<"//">, exactly<"/*">, exactly<"#define">,
                  seq<one_word_of<"case", "if", "elif", "return", "assert", "except", "raise", "throw">,
                      one<' ', '('>, until<sor<one<'"', '\'', '('>, eof>>>>>,
          somewhere<
              sor<seq<one_word_of<"grep", "egrep", "zgrep", "rg", "findstr", "echo", "awk", "sed">, blank>,
                  seq<one_word_of<"printf", "fprintf", "print", "puts", "strstr", "contains", "search">,
                      one<'('>>,
                  seq<one<'=', '!'>, one<'='>, star<blank>, eof>, exactly<"<< \"">>>> {};
/// A comment in a script, a guess, or a person who says that the error does not happen.
struct mention_before
    : sor<seq<star<blank>, exactly<"# ">, plus<lower>, one<' '>, until<eof, not_one<':'>>>,
          somewhere<seq<
              sor<seq<sor<exactly<"not ">, exactly<"'t ">, exactly<"no longer ">>, one_word_of<"get", "see">>,
                  one_word_of<"avoid", "without">>,
              until<eof, not_one<':', '.', ','>>>>,
          somewhere<
              sor<exactly<"possible reason">, seq<one_word_of<"is", "was", "see">, exactly<" no ">, eof>>>> {
};
struct code_after : seq<star<blank>, sor<exactly<"= ">, exactly<"==">, exactly<"!=">>> {};
struct searched_in : somewhere<seq<one<'"', '\''>, exactly<" in ">, plus<lower>, one<'(', ':', '.'>>> {};

}  // namespace gpureport::grammar::symptoms
