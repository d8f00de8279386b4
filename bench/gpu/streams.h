#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <span>
#include <vector>

#include "bench/gpu/cublas.h"

namespace blaswatch::bench {

// It lives as long as the process, and does not wait for the default stream.
cudaStream_t create_stream();

// Streams that branch off the one that cuBLAS is on, and join it again.
class SideStreams {
 public:
  // Calls work(0), work(1) ... with cuBLAS on a stream of its own for each. None gets the main one,
  // where it would have a head start.
  void spread(Cublas& cublas, int count, const std::function<void(int)>& work);

 private:
  void make_wait(std::span<const cudaStream_t> waiting, cudaStream_t awaited);

  std::vector<cudaStream_t> streams_;
  cudaEvent_t event_ = nullptr;
};

}  // namespace blaswatch::bench
