#include "bench/gpu/streams.h"

#include <span>

#include "bench/probe/cuda/cuda_call.h"

namespace blaswatch::bench {

cudaStream_t create_stream() {
  cudaStream_t stream = nullptr;
  BLASWATCH_CUDA_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

// A wait is for what the event held when it was queued, so one event serves them all.
void SideStreams::make_wait(std::span<const cudaStream_t> waiting, cudaStream_t awaited) {
  if (event_ == nullptr) {
    BLASWATCH_CUDA_CALL(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming));
  }
  BLASWATCH_CUDA_CALL(cudaEventRecord(event_, awaited));
  for (cudaStream_t stream : waiting) {
    BLASWATCH_CUDA_CALL(cudaStreamWaitEvent(stream, event_));
  }
}

void SideStreams::spread(Cublas& cublas, int count, const std::function<void(int)>& work) {
  while (std::ssize(streams_) < count) {
    streams_.push_back(create_stream());
  }
  const auto sides = std::span(streams_).first(count);
  cudaStream_t main = cublas.stream;
  const auto join = [&] {
    for (cudaStream_t side : sides) {
      make_wait({&main, 1}, side);
    }
    cublas.use_stream(main);
  };
  make_wait(sides, main);
  try {
    for (int stream = 0; stream < count; ++stream) {
      cublas.use_stream(sides[stream]);
      work(stream);
    }
  } catch (const CaseFailure&) {
    join();  // the next case must not meet this one's calls
    throw;
  }
  join();
}

}  // namespace blaswatch::bench
