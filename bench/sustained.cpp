#include "bench/sustained.h"

#include <chrono>
#include <thread>

#include "bench/settling.h"
#include "bench/timing.h"

namespace blaswatch::bench {
namespace {

using Clock = std::chrono::steady_clock;
using probe::Start;
using namespace std::chrono_literals;

// Between samples, each of which leaves the device idle for a few tenths of a millisecond.
constexpr std::chrono::duration<double, std::micro> kBurst = 25ms;
constexpr auto kLongestLoad = 8s;
// Power is averaged over about a second, so the load counts against the limit for that long.
constexpr auto kShortestRest = 1s;
constexpr auto kLongestRest = 5s;

void queue_burst(const Sample& sample, double sample_us) {
  const auto end = Clock::now() + kBurst;  // for calls that take the host longer than the device
  int calls = 0;
  do {
    sample(calls++);
  } while (calls * sample_us < kBurst.count() && Clock::now() < end);
}

// A sample under load is taken as a rested one is, but for the wait for the clock.
Round load_until_settled(Backend& backend, const Sample& sample, double rested_us) {
  Settling settling;
  const auto start = Clock::now();
  for (int turn = 0; !settling.has_settled() && Clock::now() - start < kLongestLoad; ++turn) {
    Counters state;
    Timing seen = until_whole([&] {
      queue_burst(sample, rested_us);
      state = backend.sense();  // while the device is busy
      return backend.look(Start::cold, [&](int) { sample(turn); });
    });
    state.insert(seen.round.counters.extract(counter::kSmMhz));
    settling.add(std::chrono::duration<double>(Clock::now() - start).count(), seen.round.time_us,
                 std::move(state));
  }
  return settling.round();
}

// Other workers would take a clock that stays down for the rested one.
void cool_down(Backend& backend) {
  char* const spare = backend.reserve(1);
  const auto end = Clock::now() + kLongestRest;
  std::this_thread::sleep_for(kShortestRest);
  while (Clock::now() < end) {
    auto seen = backend.look(Start::at_once, [&](int) { backend.set_bytes(spare, 0, 1); });
    if (seen && seen->round.counters[counter::kSmMhz] >= backend.least_rested_mhz()) {
      return;
    }
    std::this_thread::sleep_for(100ms);
  }
}

}  // namespace

Timing time_under_load(Backend& backend, const Case& call) {
  const Sample sample = prepare_samples(backend, call, backend.prepare(call));
  const Timing rested = time_now(backend, sample);
  Timing loaded{.round = load_until_settled(backend, sample, rested.round.time_us),
                .label = rested.label};
  Counters& counters = loaded.round.counters;
  // Under load a full queue holds the host up, which says nothing of the library.
  loaded.round.host_us = rested.round.host_us;
  counters.insert(rested.round.counters.begin(), rested.round.counters.end());  // the kernels' own
  counters[counter::kRestedUs] = of_one_call(rested, call).round.time_us;
  if (const auto mhz = rested.round.counters.find(counter::kSmMhz);
      mhz != rested.round.counters.end()) {
    counters[counter::kRestedSmMhz] = mhz->second;
    cool_down(backend);
  }
  return of_one_call(std::move(loaded), call);
}

}  // namespace blaswatch::bench
