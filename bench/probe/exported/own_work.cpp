#include "bench/probe/exported/own_work.h"

#include <thread>
#include <utility>

#include "bench/probe/cuda/device_context.h"
#include "bench/probe/cuda/gpu_timer.h"
#include "bench/probe/cuda/tracer.h"
#include "bench/probe/nvml.h"
#include "bench/probe/samples.h"
#include "core/error.h"

namespace blaswatch::probe {
namespace {

constexpr const char* kHostGaps = "host_gaps";
constexpr int kAttempts = 3;
// Half of the gate's patience: work that takes so long to queue has waited for the GPU.
constexpr double kLongestQueueingUs = 100'000;
// For a launch that the gate does not hold to show itself, by starting.
constexpr std::chrono::microseconds kLinger{50};

struct WorkFailed : std::exception {};

struct DestroyEvent {
  void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
};

// The timer's gate is on the legacy default stream, which holds every blocking stream too. Work
// that cannot wait behind it, because it synchronises or uses other streams, is timed as it comes.
class WorkTimer {
 public:
  WorkTimer(const std::function<bool()>& work, std::span<CUstream_st* const> streams,
            RestedClock& clock)
      : work_(&work), streams_(streams), timer_(cudaStreamLegacy, clock) {
    cudaEvent_t event = nullptr;
    BLASWATCH_CUDA_CALL(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    event_.reset(event);
  }

  // Tracing would slow the program's other benchmarks, and their records would pile up.
  ~WorkTimer() {
    cudaDeviceSynchronize();
    try {
      stop_tracing();
      take_trace();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next benchmark will meet it
    }
  }
  WorkTimer(const WorkTimer&) = delete;
  WorkTimer& operator=(const WorkTimer&) = delete;

  std::optional<GpuTiming> measure() {
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const bool was_held = is_held_;
      host_us_.clear();
      timer_.measure([this](int number) { sample(number); });
      BLASWATCH_CUDA_CALL(cudaDeviceSynchronize());
      auto timing = timer_.collect().front();
      is_held_ = is_held_ && !(timing && timing->escaped_gate);
      if (timing && is_held_ == was_held) {
        timing->round.host_us = rounded_median({host_us_.begin() + 1, host_us_.end()});
        if (!is_held_) {
          timing->round.counters[kHostGaps] = 1;
        }
        return timing;
      }
    }
    return std::nullopt;
  }

 private:
  void sample(int number) {
    const bool is_warm_up = host_us_.empty();  // the timer's first call, which has no gate
    if (is_warm_up || !is_held_) {
      if (!is_warm_up) {
        timer_.let_go(number);
      }
      call();
      BLASWATCH_CUDA_CALL(cudaDeviceSynchronize());
      return;
    }
    for (cudaStream_t stream : streams_) {
      make_wait(stream, cudaStreamLegacy);
    }
    call();
    is_held_ = host_us_.back() < kLongestQueueingUs;
    for (cudaStream_t stream : streams_) {
      make_wait(cudaStreamLegacy, stream);
    }
    std::this_thread::sleep_for(kLinger);
  }

  void call() {
    bool worked = false;
    host_us_.push_back(host_time_us([&] { worked = (*work_)(); }));
    if (!worked) {
      BLASWATCH_CUDA_CALL(cudaDeviceSynchronize());  // throws instead if the GPU has faulted
      throw WorkFailed();
    }
  }

  void make_wait(cudaStream_t stream, cudaStream_t other) const {
    BLASWATCH_CUDA_CALL(cudaEventRecord(event_.get(), other));
    BLASWATCH_CUDA_CALL(cudaStreamWaitEvent(stream, event_.get()));
  }

  const std::function<bool()>* work_;
  std::span<CUstream_st* const> streams_;
  GpuTimer timer_;
  std::unique_ptr<CUevent_st, DestroyEvent> event_;
  bool is_held_ = true;
  std::vector<double> host_us_;  // of each call
};

int current_device() {
  int supported = 0;
  cudaDriverGetVersion(&supported);
  if (supported == 0) {
    throw Error("no NVIDIA driver is loaded: check nvidia-smi");
  }
  int device = 0;
  if (const cudaError_t code = cudaGetDevice(&device); code != cudaSuccess) {
    throw Error("CUDA does not start ({}): check nvidia-smi", cudaGetErrorString(code));
  }
  return device;
}

}  // namespace

OwnTiming time_own_work(const std::function<bool()>& work, std::span<CUstream_st* const> streams) {
  using Kind = Failure::Kind;
  try {
    const int device = current_device();
    // Nothing else outlives a benchmark, since the program may reset the device before the next.
    static RestedClock clock(Nvml(pci_bus_id(device)).highest_mhz());
    BLASWATCH_CUDA_CALL(cudaDeviceSynchronize());  // the benchmark's own setting up
    auto timing = WorkTimer(work, streams, clock).measure();
    if (!timing) {
      throw Error(
          "the work launches nothing on the GPU, or CUPTI lost its records: time work on "
          "the host with a plain loop");
    }
    return {.round = std::move(timing->round), .launches = std::move(timing->launches)};
  } catch (const WorkFailed&) {
    return {};
  } catch (const CudaError& problem) {
    const bool is_full = problem.code() == cudaErrorMemoryAllocation;
    return {.failure = Failure{is_full ? Kind::out_of_memory : Kind::crashed, problem.what()}};
  } catch (const std::exception& problem) {
    return {.failure = Failure{Kind::error, problem.what()}};
  }
}

Context current_gpu() {
  const int device = current_device();
  Context context = device_context(device);
  context.merge(Nvml(pci_bus_id(device)).context());
  return context;
}

}  // namespace blaswatch::probe
