#include "bench/probe/cuda/gpu_timer.h"

#include <algorithm>

#include <span>
#include <utility>

#include "bench/probe/cuda/sample_trace.h"
#include "bench/probe/samples.h"

namespace blaswatch::probe {
namespace {

// Long calls are steady, and pull the clock down: they get fewer samples than short ones.
constexpr double kBudgetUs = 520;

// A sample's gate stands just before it in the trace, and stays shut for 8 us at least.
bool escaped_gate(TracedLaunches sample) {
  constexpr std::uint64_t kSlackNs = 4000;
  return std::ranges::min_element(sample, {}, &TracedLaunch::start_ns)->start_ns + kSlackNs <
         std::prev(sample.data())->end_ns;
}

std::optional<GpuTiming> timing_of(std::span<const TracedLaunches> samples, Round round) {
  if (std::ranges::any_of(samples, &TracedLaunches::empty)) {
    return std::nullopt;
  }
  std::vector<double> times_us(samples.size());
  std::ranges::transform(samples, times_us.begin(), span_us);
  round.time_us = rounded_median(times_us);
  round.counters.merge(resources_used_by(samples.back()));
  return GpuTiming{.round = std::move(round),
                   .launches = demangled(samples.back()),
                   .escaped_gate = std::ranges::any_of(samples, escaped_gate)};
}

int device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  BLASWATCH_CUDA_CALL(cudaGetDevice(&device));
  BLASWATCH_CUDA_CALL(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

}  // namespace

GpuTimer::GpuTimer(cudaStream_t stream, RestedClock& clock)
    : stream_(stream),
      // The cache does not evict in strict order, so its own size would not empty it.
      flush_bytes_(static_cast<size_t>(device_attribute(cudaDevAttrL2CacheSize)) * 3 / 2),
      flush_blocks_(2 * device_attribute(cudaDevAttrMultiProcessorCount)),
      flush_zeros_(allocate_on_device(flush_bytes_)),
      clock_(&clock) {
  start_tracing();
  BLASWATCH_CUDA_CALL(cudaMemsetAsync(flush_zeros_.get(), 0, flush_bytes_, stream_));
  void* memory = nullptr;
  BLASWATCH_CUDA_CALL(cudaHostAlloc(&memory, sizeof(GateState), cudaHostAllocMapped));
  gate_.reset(new (memory) GateState{});
}

void GpuTimer::drain() const { BLASWATCH_CUDA_CALL(cudaStreamSynchronize(stream_)); }

// Gives the host's time in the call.
double GpuTimer::queue_sample(Start start, int number, const Sample& sample) {
  if (number == 0) {
    gate_->opened = 0;
    gate_->gave_up = 0;
  }
  launch_flush(stream_, flush_zeros_.get(), start == Start::at_once ? 0 : flush_bytes_,
               flush_blocks_);
  const double least_mhz = start == Start::rested ? clock_->least_mhz() : 0;
  launch_gate(stream_, gate_.get(), number, static_cast<float>(least_mhz));
  ++gates_;
  const double host_us = host_time_us([&] { sample(number); });
  gate_->opened = number + 1;
  return host_us;
}

// Gives the host's time in each call.
std::vector<double> GpuTimer::take_samples(const Sample& sample) {
  std::vector<double> host_us;
  double spent_us = 0;
  for (int number = 0; number < kMostSamples && spent_us < kBudgetUs; ++number) {
    host_us.push_back(queue_sample(Start::rested, number, sample));
    // With more work queued behind it, a short call takes a microsecond longer in some processes
    // and not in others. So the stream drains after each one.
    spent_us += host_time_us([this] { drain(); });
    spent_us += std::exchange(was_let_go_, false) ? host_us.back() : 0;
    spent_us -= gate_->waited_us;
    clock_wait_s_ += gate_->waited_us / 1e6;
  }
  return host_us;
}

void GpuTimer::let_go(int number) {
  gate_->opened = number + 1;
  was_let_go_ = true;
  drain();
}

void GpuTimer::measure(const Sample& sample) {
  sample(0);  // not gated: loading a kernel behind a waiting gate can deadlock
  drain();
  const size_t first_gate = gates_;
  const auto host_us = take_samples(sample);
  launch_flush(stream_, flush_zeros_.get(), 0, 1);  // marks the last sample's end in the trace
  const std::vector<double> mhz(gate_->mhz.begin(), gate_->mhz.begin() + std::ssize(host_us));
  if (gate_->gave_up != 0) {
    clock_->note_stayed_down(std::ranges::min(mhz));
  } else {
    clock_->note_held(std::ranges::min(mhz));
  }
  pending_.push_back({.first_gate = first_gate,
                      .round = {.host_us = rounded_median(host_us),
                                .samples = std::ssize(host_us),
                                .counters = {{counter::kSmMhz, std::round(median(mhz))}}}});
}

std::vector<std::optional<GpuTiming>> GpuTimer::collect() {
  drain();
  const auto trace = take_trace().value_or(std::vector<TracedLaunch>());
  const auto samples = split_at_gates(trace);
  const bool is_whole = samples.size() == std::exchange(gates_, 0);
  std::vector<std::optional<GpuTiming>> timings;
  for (const auto& [first_gate, round] : std::exchange(pending_, {})) {
    timings.push_back(is_whole
                          ? timing_of(std::span(samples).subspan(first_gate, round.samples), round)
                          : std::nullopt);
  }
  return timings;
}

std::optional<GpuTiming> GpuTimer::look(Start start, const Sample& sample) {
  const size_t first_gate = gates_;
  const double host_us = queue_sample(start, 0, sample);
  drain();
  pending_.push_back(
      {.first_gate = first_gate,
       .round = {.host_us = host_us, .counters = {{counter::kSmMhz, std::round(gate_->mhz[0])}}}});
  return collect().front();
}

double GpuTimer::launch_us() {
  constexpr int kLaunches = 2;  // as most calls have that have more than one
  constexpr int kRounds = 3;    // other processes may be starting meanwhile
  for (int round = 0; round < kRounds; ++round) {
    measure([this](int) {
      for (int launch = 0; launch < kLaunches; ++launch) {
        launch_nothing(stream_);
      }
    });
  }
  std::vector<double> times_us;
  for (const auto& timing : collect()) {
    times_us.push_back(timing ? timing->round.time_us / kLaunches : 0);
  }
  return median(times_us);
}

}  // namespace blaswatch::probe
