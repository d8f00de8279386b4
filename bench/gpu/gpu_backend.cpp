#include "bench/gpu/gpu_backend.h"

#include <algorithm>

#include "bench/gpu/as_case.h"
#include "bench/gpu/cublas.h"
#include "bench/gpu/device.h"
#include "bench/gpu/run_job.h"
#include "bench/gpu/streams.h"
#include "bench/operands.h"
#include "bench/probe/cuda/gpu_timer.h"
#include "bench/probe/host.h"
#include "bench/probe/nvml.h"
#include "core/error.h"

namespace blaswatch::bench {
namespace {

// Enough for most cases. An idle worker keeps no more.
constexpr std::int64_t kResidentBytes = std::int64_t{256} << 20;
// With its CUDA context, its kernels and the buffer that flushes the cache.
constexpr std::int64_t kIdleWorkerBytes = std::int64_t{1280} << 20;

std::optional<Timing> labelled(const std::optional<probe::GpuTiming>& timing) {
  return timing ? std::optional(Timing{timing->round, format_launches(timing->launches)})
                : std::nullopt;
}

class GpuBackend : public Backend {
 public:
  GpuBackend(const BlasLibrary& library, int device)
      : device_(select_device(library, device)), cublas_(library, stream_) {}

  [[nodiscard]] Context context() const override {
    Context context{{key::kTimer, probe::GpuTimer::kName}};
    for (const Context& part :
         {probe::host_context(), device_.context, nvml_.context(), cublas_.library.context}) {
      context.insert(part.begin(), part.end());
    }
    return context;
  }

  [[nodiscard]] int devices() const override { return device_.visible; }

  // Idle workers leave half of the memory to the one whose turn it is.
  [[nodiscard]] int workers_at_once() const override {
    const std::int64_t room = device_.free_bytes / 2 / kIdleWorkerBytes;
    return device_.is_exclusive ? 1 : static_cast<int>(std::max<std::int64_t>(room, 1));
  }

  [[nodiscard]] std::int64_t free_bytes() const override { return device_.free_bytes; }

  double launch_us() override { return timer_.launch_us(); }

  [[nodiscard]] double startup_us() const override {
    return cublas_.library.load_us + cublas_.create_us;
  }

  [[nodiscard]] double most_naive_flops() const override { return 0x1p33; }

  Call prepare(const Case& call) override {
    Call prepared = call.routine == Routine::matmul ? prepare_lt_call(cublas_, call)
                                                    : prepare_classic_call(cublas_, call);
    return [this, start = std::move(prepared)](const Buffers& buffers) {
      try {
        start(buffers);
      } catch (const CaseFailure&) {
        finish();  // throws instead if the call took the CUDA context with it
        throw;
      }
    };
  }

  void spread(int streams, const std::function<void(int)>& work) override {
    if (streams == 1) {
      work(0);
    } else {
      as_case([&] { side_streams_.spread(cublas_, streams, work); });
    }
  }

  char* reserve(std::int64_t bytes) override {
    if (bytes <= kResidentBytes) {
      return resident_.get();
    }
    if (bytes > borrowed_bytes_) {
      give_back();
      try {
        borrowed_ = probe::allocate_on_device(bytes);
      } catch (const probe::CudaError&) {
        finish();
        throw CaseFailure(Failure::Kind::out_of_memory,
                          fmt::format("it needs {} MiB", bytes >> 20));
      }
      borrowed_bytes_ = bytes;
    }
    return borrowed_.get();
  }

  void run(const Job& job) override {
    as_case([&] { launch_job(job, stream_); });
  }

  void set_bytes(void* memory, int value, std::int64_t bytes) override {
    as_case([&] { BLASWATCH_CUDA_CALL(cudaMemsetAsync(memory, value, bytes, stream_)); });
  }

  void read(void* into, const void* memory, std::int64_t bytes) override {
    as_case([&] {
      BLASWATCH_CUDA_CALL(cudaMemcpyAsync(into, memory, bytes, cudaMemcpyDeviceToHost, stream_));
    });
    finish();
  }

  void finish() override {
    as_case([&] { BLASWATCH_CUDA_CALL(cudaStreamSynchronize(stream_)); });
  }

  [[nodiscard]] int copies_to_time(std::int64_t bytes) const override {
    const std::int64_t room =
        kResidentBytes - Case{}.workspace - (probe::kMostSamples * kWorkspaceStep);
    return static_cast<int>(std::clamp<std::int64_t>(room / bytes, 1, probe::kMostSamples));
  }

  void time(const Sample& sample) override {
    as_case([&] { timer_.measure(sample); });
  }

  std::vector<std::optional<Timing>> take_timings() override {
    std::vector<std::optional<Timing>> timings;
    for (const auto& timing : as_case([this] { return timer_.collect(); })) {
      timings.push_back(labelled(timing));
    }
    return timings;
  }

  std::optional<Timing> look(probe::Start start, const Sample& sample) override {
    return labelled(as_case([&] { return timer_.look(start, sample); }));
  }

  [[nodiscard]] double least_rested_mhz() const override { return clock_.least_mhz(); }

  [[nodiscard]] Counters sense() const override { return nvml_.sensors(); }

  DeviceState rest() override {
    give_back();
    return {.throttle_reasons = nvml_.throttle_reasons(),
            .processes = nvml_.processes(),
            .clock_wait_s = timer_.take_clock_wait_s()};
  }

 private:
  void give_back() {
    borrowed_.reset();
    borrowed_bytes_ = 0;
  }

  Device device_;
  cudaStream_t stream_ = create_stream();
  probe::Nvml nvml_{device_.pci_bus_id};
  probe::RestedClock clock_{static_cast<double>(nvml_.highest_mhz())};
  probe::GpuTimer timer_{stream_, clock_};
  Cublas cublas_;
  SideStreams side_streams_;
  probe::DeviceMemory resident_ = probe::allocate_on_device(kResidentBytes);
  probe::DeviceMemory borrowed_;
  std::int64_t borrowed_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Backend> open_gpu_backend(const BlasLibrary& library, int device) {
  try {
    return std::make_unique<GpuBackend>(library, device);
  } catch (const probe::CudaError& problem) {
    throw Error("cannot use GPU {}: {}; check nvidia-smi", device, problem.what());
  } catch (const CaseFailure& problem) {
    throw Error("cuBLAS {} does not start on GPU {}: {}; try another --lib",
                value_of(library.context, key::kBlasVersion), device, problem.what());
  }
}

}  // namespace blaswatch::bench
