#include "bench/gpu/device.h"

#include <fmt/ranges.h>

#include <vector>

#include "bench/probe/cuda/cuda_call.h"
#include "bench/probe/cuda/device_context.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/version.h"

namespace blaswatch::bench {
namespace {

// The first driver of each major CUDA release, from NVIDIA's release notes.
std::string driver_for(int cuda_major) {
  if (cuda_major == 12 || cuda_major == 13) {
    return fmt::format("driver {} or later", cuda_major == 12 ? 525 : 580);
  }
  return fmt::format("a driver for CUDA {}", cuda_major);
}

void require_driver(const BlasLibrary& library) {
  int supported = 0;  // 13000 is CUDA 13.0
  cudaDriverGetVersion(&supported);
  if (supported == 0) {
    throw Error("no NVIDIA driver is loaded: check nvidia-smi, or {}", library.without_gpu);
  }
  const auto version = value_of(library.context, key::kBlasVersion);
  const int major = Version::parse(version).value_or(Version{{0}}).parts[0];
  if (major > supported / 1000) {
    throw Error("the driver is too old for cuBLAS {}: it runs CUDA {} at most; install {}", version,
                supported / 1000, driver_for(major));
  }
  if (CUDART_VERSION / 1000 > supported / 1000) {
    throw Error(
        "the driver is too old for this build of blaswatch: install {}, or build with CUDA {}",
        driver_for(CUDART_VERSION / 1000), supported / 1000);
  }
}

// With one of these set, the same case runs other kernels, or takes the host another time.
std::string cuda_environment() {
  std::vector<std::string> settings;
  for (const char* name :
       {"CUBLASLT_HEURISTICS_CACHE_CAPACITY", "CUBLASLT_HEURISTICS_LUT_FILE", "CUBLASLT_LOG_LEVEL",
        "CUBLAS_EMULATE_DOUBLE_PRECISION", "CUBLAS_EMULATE_SINGLE_PRECISION",
        "CUBLAS_EMULATION_STRATEGY", "CUBLAS_FIXEDPOINT_EMULATION_MANTISSA_BIT_COUNT",
        "CUBLAS_LOGINFO_DBG", "CUDA_DEVICE_MAX_CONNECTIONS", "CUDA_MODULE_LOADING",
        "NVIDIA_TF32_OVERRIDE"}) {
    if (const std::string value = environment_value(name); !value.empty()) {
      settings.push_back(fmt::format("{}={}", name, value));
    }
  }
  return fmt::to_string(fmt::join(settings, " "));
}

}  // namespace

Device select_device(const BlasLibrary& library, int index) {
  require_driver(library);
  if (environment_value("CUDA_LAUNCH_BLOCKING") == "1") {
    throw Error(
        "launches that block cannot be queued behind the timer: unset CUDA_LAUNCH_BLOCKING");
  }
  int count = 0;
  BLASWATCH_CUDA_CALL(cudaGetDeviceCount(&count));
  if (index >= count) {
    throw Error("there is no GPU {}: --device takes 0 to {} here", index, count - 1);
  }
  BLASWATCH_CUDA_CALL(cudaSetDevice(index));
  int mode = 0;
  BLASWATCH_CUDA_CALL(cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, index));
  size_t free_bytes = 0;
  size_t total_bytes = 0;
  BLASWATCH_CUDA_CALL(cudaMemGetInfo(&free_bytes, &total_bytes));
  Context context = probe::device_context(index);
  if (const std::string settings = cuda_environment(); !settings.empty()) {
    context["cuda_environment"] = settings;
  }
  return {.context = context,
          .pci_bus_id = probe::pci_bus_id(index),
          .visible = count,
          .is_exclusive = mode != cudaComputeModeDefault,
          .free_bytes = static_cast<std::int64_t>(free_bytes)};
}

}  // namespace blaswatch::bench
