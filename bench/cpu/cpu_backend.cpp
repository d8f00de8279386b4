#include "bench/cpu/cpu_backend.h"

#include <fmt/format.h>
#include <sched.h>

#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#include "bench/check/steps.h"
#include "bench/cpu/cpu_call.h"
#include "bench/probe/host.h"
#include "bench/probe/samples.h"

namespace blaswatch::bench {
namespace {

struct Free {
  void operator()(char* memory) const { std::free(memory); }
};

// A lone sample of a short call would mostly time the clock's own cold code.
Timing take_samples(const Sample& sample) {
  constexpr double kBudgetUs = 3000;
  constexpr size_t kMostSamples = 25;
  std::vector<double> times;
  double spent_us = 0;
  while (spent_us < kBudgetUs && times.size() < kMostSamples) {
    times.push_back(probe::host_time_us([&] { sample(0); }));
    spent_us += times.back();
  }
  const double time_us = probe::rounded_median(times);
  return {.round = {.time_us = time_us, .host_us = time_us, .samples = std::ssize(times)}};
}

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(BlasLibrary library) : library_(std::move(library)) {}

  [[nodiscard]] Context context() const override {
    Context context = probe::host_context();
    context.insert(library_.context.begin(), library_.context.end());
    context[key::kGpu] = probe::cpu_model() + " (CPU)";
    context[key::kTimer] = "wall";
    return context;
  }

  [[nodiscard]] int devices() const override {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }

  [[nodiscard]] int workers_at_once() const override { return 8; }
  [[nodiscard]] std::int64_t free_bytes() const override { return 0; }

  double launch_us() override { return 0; }
  [[nodiscard]] double startup_us() const override { return library_.load_us; }
  [[nodiscard]] double most_naive_flops() const override { return 0x1p25; }

  Call prepare(const Case& call) override { return prepare_cpu_call(library_, call); }

  // A stream is a thread.
  void spread(int streams, const std::function<void(int)>& work) override {
    std::vector<std::jthread> others;
    for (int stream = 1; stream < streams; ++stream) {
      others.emplace_back(std::cref(work), stream);
    }
    work(0);
  }

  char* reserve(std::int64_t bytes) override {
    if (bytes > reserved_) {
      rest();
      // Linux would promise more, and then end this or another process.
      if (bytes < probe::host_memory_bytes() / 2) {
        memory_.reset(
            static_cast<char*>(std::aligned_alloc(kPlacementBytes, round_up_to_placement(bytes))));
      }
      if (!memory_) {
        throw CaseFailure(Failure::Kind::out_of_memory,
                          fmt::format("it needs {} MiB", bytes >> 20));
      }
      reserved_ = bytes;
    }
    return memory_.get();
  }

  void run(const Job& job) override {
    use_step(job, [](const auto& step) {
      for (std::int64_t index = 0, size = step.size(); index < size; ++index) {
        step(index);
      }
    });
  }

  void set_bytes(void* memory, int value, std::int64_t bytes) override {
    std::memset(memory, value, bytes);
  }
  void read(void* into, const void* memory, std::int64_t bytes) override {
    std::memcpy(into, memory, bytes);
  }
  void finish() override {}

  [[nodiscard]] int copies_to_time(std::int64_t /*bytes*/) const override { return 1; }

  void time(const Sample& sample) override {
    sample(0);
    timings_.emplace_back(take_samples(sample));
  }

  std::vector<std::optional<Timing>> take_timings() override { return std::exchange(timings_, {}); }

  std::optional<Timing> look(probe::Start /*start*/, const Sample& sample) override {
    return take_samples(sample);
  }

  [[nodiscard]] double least_rested_mhz() const override { return 0; }

  [[nodiscard]] Counters sense() const override { return {}; }

  DeviceState rest() override {
    memory_.reset();
    reserved_ = 0;
    return {};
  }

 private:
  BlasLibrary library_;
  std::unique_ptr<char, Free> memory_;
  std::int64_t reserved_ = 0;
  std::vector<std::optional<Timing>> timings_;
};

}  // namespace

std::unique_ptr<Backend> open_cpu_backend(const BlasLibrary& library) {
  return std::make_unique<CpuBackend>(library);
}

}  // namespace blaswatch::bench
