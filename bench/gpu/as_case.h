#pragma once

#include "bench/backend.h"
#include "bench/probe/cuda/cuda_call.h"

namespace blaswatch::bench {

// CUDA's errors, as the failure of the case that met them.
template <typename Work>
auto as_case(const Work& work) {
  try {
    return work();
  } catch (const probe::CudaError& problem) {
    throw CaseFailure(problem.code() == cudaErrorMemoryAllocation ? Failure::Kind::out_of_memory
                                                                  : Failure::Kind::crashed,
                      problem.what());
  }
}

}  // namespace blaswatch::bench
