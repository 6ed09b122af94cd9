#include "explain/remedies.hpp"

#include <array>

#include "record/cuda_error_names.hpp"
#include "record/cuda_errors.hpp"
#include "record/symptoms.hpp"
#include "support/format.hpp"

namespace gpureport {
namespace {

struct TorchWheel {
  std::string_view index;
  Version cuda;
  Version oldest_gpu;
  Version newest_gpu;
};

/// PyTorch's own builds, in the order in which they are offered.
constexpr auto torch_wheels = std::to_array<TorchWheel>({
    {"cu130", {13, 0}, {7, 5}, {12, 1}},
    {"cu126", {12, 6}, {5, 0}, {9, 0}},
    {"cu128", {12, 8}, {7, 5}, {12, 0}},  // It ends with PyTorch 2.11.
    {"cu118", {11, 8}, {3, 7}, {9, 0}},   // It ends with PyTorch 2.7.
});

std::string toolkits_for(const Architecture& gpu) {
  return gpu.last_toolkit
             ? formatted("CUDA {} to {}", to_string(gpu.first_toolkit), to_string(*gpu.last_toolkit))
             : formatted("CUDA {} or later", to_string(gpu.first_toolkit));
}

bool has_code_for_gpus(const TorchWheel& wheel, const Setup& setup) {
  return setup.oldest_gpu != nullptr && wheel.oldest_gpu <= setup.oldest_gpu->capability &&
         setup.newest_gpu->capability <= wheel.newest_gpu;
}

std::string other_build_advice(const Setup& setup) {
  const auto installed = std::ranges::find(torch_wheels, setup.torch_wheel, &TorchWheel::cuda);
  if (installed != torch_wheels.end() && has_code_for_gpus(*installed, setup) &&
      setup.oldest_gpu == setup.newest_gpu) {
    return formatted(
        "This PyTorch has code for the GPU, so an extension lacks it. Build the extension that the traceback "
        "names again, with CUDA {} and `TORCH_CUDA_ARCH_LIST={}`.",
        to_string(installed->cuda), to_string(setup.oldest_gpu->capability));
  }
  if (setup.uses_torch) return torch_advice(setup);
  if (setup.platform == Platform::jetson)
    return formatted("Build the program on the Jetson, with the CUDA that comes with JetPack{}.",
                     setup.oldest_gpu != nullptr ? formatted(" and `-DCMAKE_CUDA_ARCHITECTURES={}`",
                                                             sm_number(setup.oldest_gpu->capability))
                                                 : "");
  if (setup.oldest_gpu == nullptr || setup.oldest_gpu != setup.newest_gpu)
    return "Use a build that lists this GPU's capability, or build the program for it. `nvidia-smi "
           "--query-gpu=name,compute_cap --format=csv` shows the capability.";
  return formatted(
      "Use a build for capability {}, or build the program with {} and `-DCMAKE_CUDA_ARCHITECTURES={}`.",
      to_string(setup.oldest_gpu->capability), toolkits_for(*setup.oldest_gpu),
      sm_number(setup.oldest_gpu->capability));
}

std::string other_toolkit_advice(const Setup& setup, std::optional<std::uint32_t> sm) {
  const Architecture* const asked = sm ? architecture_of(capability_of_sm(*sm)) : setup.newest_gpu;
  if (asked == nullptr)
    return "Use a CUDA that knows this architecture; `nvcc --list-gpu-code` lists the architectures of the "
           "installed CUDA.";
  const std::string name = sm_number(asked->capability);
  if (setup.platform == Platform::jetson)
    return "Build only for the Jetson's own architecture, with the CUDA that comes with JetPack.";
  if (setup.oldest_gpu != nullptr && setup.oldest_gpu == setup.newest_gpu && setup.oldest_gpu != asked)
    return formatted(
        "This GPU does not need it. Take architecture {} out of the build's options, and build for sm_{} "
        "with {}.",
        name, sm_number(setup.oldest_gpu->capability), toolkits_for(*setup.oldest_gpu));
  if (asked->last_toolkit && setup.oldest_gpu != asked)
    return formatted(
        "Remove `compute_{0}` and `sm_{0}` from the build's options, and name your GPU's architecture "
        "instead. If your GPU really is sm_{0}, use {1}.",
        name, toolkits_for(*asked));
  return formatted(
      "To build for sm_{1}, use {0}. If the GPU has another architecture, remove `compute_{1}` from the "
      "build's options.",
      toolkits_for(*asked), name);
}

/// `newest` is such as "12", or "4.9" from the years in which a minor version counted.
std::string other_gcc_advice(std::string_view newest) {
  if (newest.empty()) return "Give nvcc an older compiler with `-ccbin`, or install a newer CUDA.";
  // From GCC 5 on, a program's name has no minor version.
  const std::string_view in_name = newest.starts_with("4.") ? newest : newest.substr(0, newest.find('.'));
  return formatted(
      "Install GCC {0} and give it to nvcc with `-ccbin g++-{1}`, or to CMake with "
      "`-DCMAKE_CUDA_HOST_COMPILER=g++-{1}`. A newer CUDA accepts a newer GCC.",
      newest, in_name);
}

std::string library_advice(const Setup& setup, std::string_view library) {
  if (is_driver_library(library)) return install_driver_advice(setup);
  const std::string_view path =
      setup.platform == Platform::windows || library.ends_with(".dll") ? "PATH" : "LD_LIBRARY_PATH";
  if (setup.platform == Platform::jetson)
    return "Install JetPack's libraries with `sudo apt install nvidia-jetpack`, and use a build of the "
           "program for this JetPack.";
  if (library.empty())
    return formatted(
        "Install the CUDA libraries that the program was built for, or add their folder to `{}`.", path);
  return formatted(
      "Install the package that has `{}`, in exactly that version, or add its folder to `{}`. Or use a build "
      "of "
      "the program for the CUDA that is installed.",
      library, path);
}

std::string fault_advice(const Setup& setup) {
  return formatted(
      "Power the machine off and on. If the error comes back, check the GPU's power, slot and cooling, and "
      "send {} to the vendor.",
      setup.is_plain_linux() ? "the output of `sudo nvidia-bug-report.sh`" : "the system's log");
}

std::string old_driver_advice(const Setup& setup, const Symptom& symptom) {
  if (symptom.id == "encoder_too_new")
    return "Install the driver that the program names, or use an older build of the program.";
  const auto last_toolkit = setup.oldest_gpu != nullptr ? setup.oldest_gpu->last_toolkit : std::nullopt;
  if (setup.uses_torch && last_toolkit && setup.needed > last_toolkit)
    return torch_advice(setup);  // No driver would make this build run.
  // New PTX needs the driver of its own minor version, which the versions in hand do not name.
  const bool seems_new_enough = setup.needed && setup.served && *setup.needed <= *setup.served;
  return newer_driver_advice(setup, seems_new_enough ? std::nullopt : setup.needed, setup.served);
}

bool concerns_driver(Cause cause) {
  return cause == Cause::gpu_fault || cause == Cause::driver_mismatch || cause == Cause::driver_not_loaded ||
         cause == Cause::gpu_hidden;
}

}  // namespace

std::string torch_advice(const Setup& setup) {
  if (setup.platform == Platform::jetson) return "Install NVIDIA's build of PyTorch for this JetPack.";
  if (setup.oldest_gpu == nullptr)
    return "Remove PyTorch with `pip uninstall torch torchvision torchaudio`, and install a build for CUDA "
           "with the command that pytorch.org gives.";
  const auto covers = [&](const TorchWheel& wheel) { return has_code_for_gpus(wheel, setup); };
  const auto runs = [&](const TorchWheel& wheel) {
    return covers(wheel) && (!setup.served || driver_runs(*setup.served, wheel.cuda));
  };
  const auto install = [](const TorchWheel& wheel) {
    return formatted(
        "`pip install --force-reinstall torch torchvision torchaudio --index-url "
        "https://download.pytorch.org/whl/{}`",
        wheel.index);
  };
  if (const auto wheel = std::ranges::find_if(torch_wheels, runs); wheel != torch_wheels.end())
    return formatted("Run {}.", install(*wheel));
  if (const auto wheel = std::ranges::find_if(torch_wheels, covers); wheel != torch_wheels.end())
    return formatted("Update the driver to one for CUDA {}, then run {}.", to_string(wheel->cuda),
                     install(*wheel));
  if (setup.oldest_gpu != setup.newest_gpu)
    return "No build of PyTorch has code for all of these GPUs. Choose one with `CUDA_VISIBLE_DEVICES`, and "
           "install the build for it.";
  return formatted(
      "PyTorch has no current build for this GPU. Build a release for {} from source, with "
      "`TORCH_CUDA_ARCH_LIST={}`.",
      toolkits_for(*setup.oldest_gpu), to_string(setup.oldest_gpu->capability));
}

std::string remedy_for(const Setup& setup, Cause cause, const Observation& sign) {
  // The tables' remedies for the driver are those of Linux.
  const bool has_own = sign.meaning != nullptr && !sign.meaning->remedy.empty() &&
                       sign.meaning->causes.list.front() == cause && cause != Cause::driver_too_old &&
                       cause != Cause::fabric_manager;
  const bool hidden_in_container = cause == Cause::gpu_hidden && setup.in_container &&
                                   sign.meaning != nullptr && !sign.meaning->causes.decided();
  if (cause == Cause::driver_mismatch && setup.in_container && sign.symptom != nullptr &&
      sign.symptom->code == cuda_error_code("CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"))
    return "The image's own libcuda may hide the host's. In the container, take `/usr/local/cuda/compat` out "
           "of `LD_LIBRARY_PATH` and `/etc/ld.so.conf.d`, and run `ldconfig`. If the host fails too, reboot "
           "it.";
  if (has_own && !hidden_in_container && (setup.is_plain_linux() || !concerns_driver(cause)))
    return sentence(sign.meaning->remedy);

  static const Symptom no_symptom;
  const Symptom& symptom = sign.symptom != nullptr ? *sign.symptom : no_symptom;
  const auto code_if = [&](std::string_view id) { return symptom.id == id ? symptom.code : std::nullopt; };
  switch (cause) {
    case Cause::gpu_fault: return fault_advice(setup);
    case Cause::driver_mismatch:
      if (!setup.is_plain_linux()) return install_driver_advice(setup);
      return formatted(
          "Reboot{}. If that does not help, remove every NVIDIA driver package and install one version.",
          setup.in_container ? " the host" : "");
    case Cause::driver_not_loaded:
      if (const auto branch = code_if("legacy_gpu"))
        return formatted("Remove this driver, install the driver of branch {}, and reboot.", *branch);
      return install_driver_advice(setup);
    case Cause::fabric_manager:
      if (setup.only_geforce)
        return "A GeForce has no NVSwitch, so look for another GPU in this machine that has one. If there is "
               "none, reboot, and install the driver again.";
      return formatted(
          "On the host, install Fabric Manager with the same version as the driver{}, and run `sudo "
          "systemctl enable "
          "--now nvidia-fabricmanager`.",
          setup.driver_release.empty() ? "" : ", " + setup.driver_release);
    case Cause::driver_too_old: return old_driver_advice(setup, symptom);
    case Cause::cpu_only_build: return torch_advice(setup);
    case Cause::build_lacks_gpu: return other_build_advice(setup);
    case Cause::toolkit_lacks_gpu:
      if (symptom.text.contains("native"))
        return "Name the architecture, as in `-arch=sm_86`, or install CUDA 11.6 or later, which knows "
               "`native`.";
      return other_toolkit_advice(setup, code_if("unsupported_architecture")) +
             (symptom.text.contains("ptxas")
                  ? " Triton brings its own ptxas; set `TRITON_PTXAS_PATH` to the ptxas of this CUDA."
                  : "");
    case Cause::toolkit_mismatch:
      return formatted(
          "Install the CUDA toolkit that the framework was built with{}, and point `CUDA_HOME` at it. Or "
          "install the framework's build for the toolkit that is there.",
          setup.needed ? ", " + to_string(*setup.needed) : "");
    case Cause::host_compiler: return other_gcc_advice(symptom.id == "gcc_too_new" ? symptom.detail : "");
    case Cause::library_missing: return library_advice(setup, symptom.id == "library" ? symptom.detail : "");
    case Cause::gpu_hidden:
      return (setup.has_mig ? "MIG is on, so CUDA sees only its devices. If `nvidia-smi -L` lists none, "
                              "create them with `sudo nvidia-smi mig -cgi PROFILE -C`. "
                            : "") +
             no_gpu_advice(setup);
    case Cause::out_of_memory:
      return "Use a smaller batch or model, and see with `nvidia-smi` whether another process holds memory.";
    case Cause::gpu_in_use:
      return "Wait until the other process ends, or allow sharing with `sudo nvidia-smi -c DEFAULT`.";
    case Cause::program_bug: break;
  }
  return "Find the kernel by running the program with `CUDA_LAUNCH_BLOCKING=1`, or under "
         "`compute-sanitizer`.";
}

std::string deciding_question(const Setup& setup, const Causes& causes) {
  const bool may_ask_nvidia_smi = !setup.driver_answers && (!setup.nvidia_smi_failed || setup.in_container);
  std::string_view command = "`sudo dmesg | grep -i -e nvrm -e nvidia`";
  if (causes.has(Cause::cpu_only_build) && setup.uses_other_framework && !setup.uses_torch) {
    command = "`pip list` and `nvidia-smi`";
  } else if (causes.has(Cause::cpu_only_build) ||
             (setup.uses_torch && !setup.needed && causes.has(Cause::driver_too_old))) {
    command = "`python -m torch.utils.collect_env`";
  } else if (setup.platform == Platform::jetson) {
    command = "`sudo dmesg`";
  } else if (may_ask_nvidia_smi && (causes.has(Cause::gpu_hidden) || causes.has(Cause::driver_too_old) ||
                                    causes.has(Cause::driver_mismatch) || causes.has(Cause::gpu_in_use))) {
    command = setup.in_container ? "`nvidia-smi`, in the container and on the host" : "`nvidia-smi`";
  } else if (setup.platform == Platform::windows) {
    command = "`nvidia-smi -q`";
  } else if (causes.has(Cause::library_missing) || setup.platform == Platform::wsl) {
    command = "`ldconfig -p | grep libcuda`";
  } else if (causes.has(Cause::driver_too_old)) {
    command = "`nvcc --version`";
  }
  return formatted("Ask for the output of {}.", command);
}

}  // namespace gpureport
