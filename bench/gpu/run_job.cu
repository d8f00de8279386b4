#include <algorithm>

#include "bench/check/steps.h"
#include "bench/gpu/run_job.h"
#include "bench/probe/cuda/cuda_call.h"

namespace blaswatch::bench {
namespace {

constexpr int kThreads = 256;
constexpr std::int64_t kMostBlocks = 8192;

template <typename Step>
__global__ void for_each_index(Step step, std::int64_t size) {
  for (std::int64_t index = blockIdx.x * kThreads + threadIdx.x; index < size;
       index += gridDim.x * kThreads) {
    step(index);
  }
}

template <typename Step>
void launch(const Step& step, cudaStream_t stream) {
  const std::int64_t size = step.size();
  if (size > 0) {
    const auto blocks = std::min((size + kThreads - 1) / kThreads, kMostBlocks);
    for_each_index<<<blocks, kThreads, 0, stream>>>(step, size);
    BLASWATCH_CUDA_CALL(cudaGetLastError());
  }
}

}  // namespace

void launch_job(const Job& job, cudaStream_t stream) {
  use_step(job, [&](const auto& step) { launch(step, stream); });
}

}  // namespace blaswatch::bench
