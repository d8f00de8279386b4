#include "bench/probe/cuda/sample_trace.h"

#include <cuda_occupancy.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <climits>
#include <cmath>

#include "bench/probe/cuda/cuda_call.h"
#include "bench/probe/cuda/gate.h"
#include "core/kernel_resources.h"
#include "core/rounding.h"

namespace blaswatch::probe {
namespace {

cudaOccDeviceProp current_device() {
  int device = 0;
  cudaDeviceProp properties{};
  BLASWATCH_CUDA_CALL(cudaGetDevice(&device));
  BLASWATCH_CUDA_CALL(cudaGetDeviceProperties(&properties, device));
  return properties;
}

// A trace has no handle of a kernel to ask the driver about, so this is NVIDIA's calculator. It
// gives -1, which readers take as unknown, for a GPU newer than the toolkit.
double occupancy_of(const TracedLaunch& traced) {
  static const cudaOccDeviceProp device = current_device();
  const Launch& launch = traced.launch;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = INT_MAX;
  kernel.numRegs = traced.registers;
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;  // it was launched, so it had what it asked for
  kernel.maxDynamicSharedSizeBytes = launch.shared_bytes;
  const cudaOccDeviceState state;
  const int threads = launch.block[0] * launch.block[1] * launch.block[2];
  cudaOccResult fit{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&fit, &device, &kernel, &state, threads,
                                              launch.shared_bytes) != CUDA_OCC_SUCCESS) {
    return -1;
  }
  const auto resident = fit.activeBlocksPerMultiprocessor * round_up(threads, device.warpSize);
  return std::round(1e4 * static_cast<double>(resident) / device.maxThreadsPerMultiprocessor) / 1e4;
}

}  // namespace

std::vector<TracedLaunches> split_at_gates(TracedLaunches trace) {
  const auto name = [](const TracedLaunch& traced) { return std::string_view(traced.launch.name); };
  std::vector<TracedLaunches> samples;
  auto gate = std::ranges::find(trace, kGateKernel, name);
  while (gate != trace.end()) {
    const auto end = std::ranges::find(gate, trace.end(), kFlushKernel, name);
    samples.emplace_back(gate + 1, end);
    gate = std::ranges::find(end, trace.end(), kGateKernel, name);
  }
  return samples;
}

double span_us(TracedLaunches launches) {
  const auto first = std::ranges::min_element(launches, {}, &TracedLaunch::start_ns);
  const auto last = std::ranges::max_element(launches, {}, &TracedLaunch::end_ns);
  return static_cast<double>(last->end_ns - first->start_ns) / 1000;
}

std::vector<Launch> demangled(TracedLaunches launches) {
  std::vector<Launch> named;
  for (const TracedLaunch& traced : launches) {
    Launch& launch = named.emplace_back(traced.launch);
    if (launch.name.starts_with("_Z")) {
      launch.name = boost::core::demangle(launch.name.c_str());
    }
  }
  return named;
}

Counters resources_used_by(TracedLaunches launches) {
  std::vector<Launch> plain;
  std::vector<KernelResources> resources;
  for (const TracedLaunch& traced : launches) {
    plain.push_back(traced.launch);
    resources.push_back({traced.registers, traced.launch.is_kernel() ? occupancy_of(traced) : 0});
  }
  return resource_counters(plain, resources);
}

}  // namespace blaswatch::probe
