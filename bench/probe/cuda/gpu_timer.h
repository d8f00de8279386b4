#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "bench/probe/cuda/cuda_call.h"
#include "bench/probe/cuda/gate.h"
#include "bench/probe/rested_clock.h"
#include "bench/probe/start.h"
#include "core/launch.h"
#include "core/report.h"

namespace blaswatch::probe {

struct GpuTiming {
  Round round;
  std::vector<Launch> launches;
  bool escaped_gate = false;  // a launch went to a stream that the gate does not hold
};

// Times calls from their first launch's start to their last launch's end, each with a cold L2, a
// rested clock and all its launches queued. One for a process, on the current device.
class GpuTimer {
 public:
  static constexpr const char* kName = "cupti-span";

  // Queues one call on the stream, and is told its number.
  using Sample = std::function<void(int)>;

  // It teaches `clock`, which must outlive it.
  GpuTimer(cudaStream_t stream, RestedClock& clock);

  // How long samples have waited for the clock since this was last asked.
  double take_clock_wait_s() { return std::exchange(clock_wait_s_, 0); }

  // For a sample whose launches cannot wait behind the gate, to call first: opens it, and waits.
  void let_go(int number);

  // Takes one round's samples, whose times collect() gives later: reading the trace costs as much
  // as a short call's whole round, so it pays to read it for many at once.
  void measure(const Sample& sample);

  // For each measure() since the last time. Nothing for one whose records CUPTI lost, or that
  // launched nothing.
  std::vector<std::optional<GpuTiming>> collect();

  // One sample, behind whatever the stream still holds, of work whose kernels are loaded. Not while
  // rounds are uncollected.
  std::optional<GpuTiming> look(Start start, const Sample& sample);

  // What a launch costs in this process, in a call of empty ones. Not while rounds are uncollected.
  double launch_us();

 private:
  struct FreeOnHost {
    void operator()(GateState* state) const { cudaFreeHost(state); }
  };

  // A round but for what the trace will tell.
  struct Pending {
    size_t first_gate = 0;
    Round round;
  };

  void drain() const;
  double queue_sample(Start start, int number, const Sample& sample);
  std::vector<double> take_samples(const Sample& sample);

  cudaStream_t stream_;

  size_t flush_bytes_ = 0;
  int flush_blocks_ = 0;
  DeviceMemory flush_zeros_;
  std::unique_ptr<GateState, FreeOnHost> gate_;
  RestedClock* clock_;
  double clock_wait_s_ = 0;
  bool was_let_go_ = false;
  size_t gates_ = 0;  // since the trace was last read
  std::vector<Pending> pending_;
};

}  // namespace blaswatch::probe
