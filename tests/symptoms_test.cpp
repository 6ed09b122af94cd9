#include "record/symptoms.hpp"
#include "record/cuda_error_texts.hpp"
#include "record/symptom_table.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/format.hpp"
#include "text/anchors.hpp"

namespace gpureport::testing::symptoms_test {
namespace {

std::vector<Symptom> symptoms_in(const std::string& text) {
  std::vector<Symptom> all;
  for (const Report& report : parse(text)) all.append_range(report.symptoms);
  return all;
}

/// "id code detail" for each.
std::string named_in(const std::string& text) {
  std::vector<std::string> names;
  for (const Symptom& symptom : symptoms_in(text))
    names.push_back(symptom.id + (symptom.code ? formatted(" {}", *symptom.code) : "") +
                    (symptom.detail.empty() ? "" : ' ' + symptom.detail));
  return joined(names, "; ");
}

/// Far from any other word that stops the scan.
std::string in_a_log(std::string_view line) {
  std::string filler;
  for (int step = 0; step < 400; ++step) filler += formatted("step {} took 12 ms\n", step);
  return formatted("{}{}\n{}", filler, line, filler);
}

}  // namespace

TEST_SUITE_BEGIN("symptoms");

TEST_CASE("every row of the table is found in a long log") {
  for (const SymptomRow& row : symptom_rows) {
    if (row.text.size() < Anchor::size) continue;  // It is found only near other words of ours.
    const std::string line = formatted("torch nvidia libcudart.so.12 thread: [1,0{}{}{}",
                                       row.text.starts_with(',') ? "" : " ", row.text,
                                       row.argument == Argument::answer_no_gpu ? "'GPU') []"
                                       : row.argument == Argument::fatal       ? ", Fatal"
                                       : row.text.ends_with('_')               ? "False 12.4"
                                                                               : " False 12.4");
    const auto found = symptoms_in(in_a_log(line));
    CHECK_MESSAGE(std::ranges::count(found, row.id, &Symptom::id) == 1, row.text);
  }
}

TEST_CASE("every CUDA error is found by its name and by its text") {
  const auto check = [](const std::string& line, std::uint32_t code) {
    if (code != 0) CHECK_MESSAGE(named_in(in_a_log(line)) == formatted("cuda_error {}", code), line);
  };
  for (const CudaErrorName& name : cuda_error_names) check(formatted("failed: {}", name.text), name.code);
  for (const CudaErrorName& text : cuda_own_texts) check(formatted("what(): {}", text.text), text.code);
  for (const CudaErrorName& text : cuda_everyday_texts)
    check(formatted("CUDA error: {}", text.text), text.code);
}

TEST_CASE("numbers, libraries and addresses are taken from the line") {
  CHECK(named_in(">>> print(torch.cuda.is_available())\nFalse\n") == "torch_sees_no_gpu");
  CHECK(named_in(replaced(capture("h100/nvidia-smi-q.txt"), ": No\n        Bank Remap",
                          ": Yes\n        Bank Remap")) == "remapping_failed");
  CHECK(named_in("cuInit failed with 802\n") == "cuda_error 802");
  CHECK(named_in("CUDA error 38 at main.cu:12\n") == "cuda_error 100");
  CHECK(named_in("[12.5] NVRM: Xid (PCI:0000:3b:00): 79, pid=0, GPU has fallen off the bus.\n") ==
        "xid 79 0000:3b:00");
  CHECK(named_in("nvcc fatal   : Unsupported gpu architecture 'compute_35'\n") ==
        "unsupported_architecture 35");
  CHECK(named_in("ImportError: libcublas.so.11: cannot open shared object file\n") ==
        "library libcublas.so.11");
}

TEST_CASE("source code, searches and other programs' errors are no symptoms") {
  for (const char* line : {
           "if (status == cudaErrorNoDevice) return 1;",
           "    case CUDA_ERROR_OUT_OF_MEMORY:",
           "  cudaErrorInsufficientDriver = 35,",
           "$ dmesg | grep 'fallen off the bus'",
           R"(printf("CUDA error: %s\n", text);)",
           "        if 'CUDA out of memory' in str(error):",
           "ImportError: libGL.so.1: cannot open shared object file",
           "malloc: out of memory",
           "# avoid CUDA error: out of memory",
           "I do not get CUDA out of memory with it",
           "torch.cuda.is_available()\nTrue",
           "if torch.cuda.is_available() == False:",
           "if torch.cuda.device_count() > 0:",
           "assert torch.cuda.device_count() == 0",
           ">>> torch.cuda.device_count()\n8",
           ">>> print(torch.cuda.is_available(), torch.cuda.is_initialized())\nTrue False",
           ">>> print(torch.backends.mps.is_available(), torch.cuda.is_available())\nFalse True",
           "GPU available: True (cuda), used: False",
           "TPU available: False, using: 0 TPU cores",
           "Num GPUs Available:  2",
           ">>> jax.devices()\n[CudaDevice(id=0)]",
           "    Remapping Failure Occurred          : No",
           "CUDA error: no error",
           "cuBLAS returned CUBLAS_STATUS_SUCCESS",
       })
    CHECK_MESSAGE(named_in(std::string(line) + '\n').empty(), line);
}

TEST_CASE("a framework that says it has no GPU gets no all-clear from a deviceQuery that passed") {
  for (const std::string_view words : {
           "$ python -c \"print(torch.__version__, torch.cuda.is_available())\"\n2.5.1+cu121 False",
           ">>> print(torch.cuda.is_available(), torch.cuda.device_count())\nFalse 0",
           ">>> torch.cuda.device_count()\n0",
           "CUDA available: False",
           "Is CUDA available: False",
           "CUDA is available? False",
           "GPU available: False, used: False",
           "Num GPUs Available:  0",
           ">>> tf.test.is_gpu_available()\nFalse",
           ">>> jax.devices()\n[CpuDevice(id=0)]",
       }) {
    const std::string text = capture("h100/deviceQuery.txt") + in_a_log(words);
    CHECK_MESSAGE(verdict_of(explain(machines(parse(text)))) == Verdict::problem, words);
  }
}

TEST_CASE("a repeated line is one symptom with a count") {
  std::string log;
  for (int line = 0; line < 100'000; ++line)
    log += formatted("[{}.5] NVRM: Xid (PCI:0000:3b:00): 31, pid={}\n", line, line);
  const auto found = symptoms_in(log);
  REQUIRE(found.size() == 1);
  CHECK(found.front().count == 100'000);
  CHECK(found.front().line == 1);
}

TEST_CASE("symptoms are saved whole") {
  const auto reports = parse("NVRM: Xid (PCI:0000:3b:00): 48, pid=1\nCUDA error: out of memory\n");
  CHECK(parse(to_json(reports)).front().symptoms == reports.front().symptoms);
}

TEST_SUITE_END();

}  // namespace gpureport::testing::symptoms_test
