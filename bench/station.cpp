#include "bench/station.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "bench/blas_library.h"
#include "bench/probe/host.h"
#include "bench/sparse/cudss_library.h"

#ifdef BLASWATCH_CUDA
#include "bench/sparse/gpu/cudss_solver.h"
#endif

namespace blaswatch::bench {

Context identify_library(const std::string& library) {
  return is_cudss_file(library) ? load_cudss(library).context : load_blas(library).context;
}

Station::Station(const std::string& library, bool is_cudss, int device) {
  if (!is_cudss) {
    // Queues for copies are a third of what starting and ending a process takes, and BLAS needs
    // one.
    setenv("CUDA_DEVICE_MAX_COPY_CONNECTIONS", "1",
           0);  // NOLINT(concurrency-mt-unsafe): read later
    backend_ = open_backend(load_blas(library), device);
    context_ = backend_->context();
    blas_.emplace(*backend_);
    return;
  }
  CudssLibrary cudss = load_cudss(library);
  cudss.cublas.without_gpu = kCudssWithoutGpu;
  cudss_interface(cudss.version);  // an unknown release is refused before a missing GPU is
  backend_ = open_backend(cudss.cublas, device);
  context_ = cudss.context;
  context_[key::kTimer] = kSolverTimer;
  context_.merge(backend_->context());
  context_.erase(key::kCudaVersion);  // cuDSS is no part of a CUDA release
#ifdef BLASWATCH_CUDA
  make_solver_ = open_cudss(cudss);
#endif
}

WorkerMessage Station::greeting() {
  constexpr std::int64_t kGpuWorkerHostBytes = std::int64_t{768} << 20;
  WorkerMessage ready{.context = context_,
                      .devices = backend_->devices(),
                      .workers_at_once = backend_->workers_at_once(),
                      .free_bytes = backend_->free_bytes(),
                      .launch_us = blas_ ? backend_->launch_us() : 0};
  if (ready.free_bytes > 0) {
    ready.workers_on_host = static_cast<int>(
        std::max<std::int64_t>(probe::host_memory_bytes() / kGpuWorkerHostBytes, 1));
  }
  return ready;
}

void Station::run(const Task& task) {
  if (blas_) {
    blas_->run(task);
  } else {
    solved_.push_back(perform(make_solver_, task));
  }
}

std::vector<Result> Station::take_results() {
  return blas_ ? blas_->take_results() : std::exchange(solved_, {});
}

}  // namespace blaswatch::bench
