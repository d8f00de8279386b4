#include "bench/probe/exported/own_work.h"

namespace blaswatch::probe {

OwnTiming time_own_work(const std::function<bool()>&, std::span<CUstream_st* const>) {
  return {.failure = Failure{.detail = "this build of blaswatch has no GPU timer: build it with a "
                                       "CUDA Toolkit"}};
}

Context current_gpu() { return {}; }

}  // namespace blaswatch::probe
