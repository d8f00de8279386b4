#include "bench/timing.h"

#include "bench/operands.h"
#include "bench/probe/samples.h"
#include "core/launch.h"

namespace blaswatch::bench {

Sample prepare_samples(Backend& backend, const Case& call, const Call& start) {
  const int turns = backend.copies_to_time(place_buffers(call, nullptr).bytes * call.streams);
  std::vector<Buffers> copies = allocate_operands(backend, call, turns).copies;
  fill_with_random_values(backend, call, copies);
  return [&backend, start, turns, streams = call.streams, copies = std::move(copies)](int sample) {
    start_on_streams(backend, start, std::span(copies).subspan(sample % turns * streams, streams));
  };
}

Timing of_one_call(Timing timing, const Case& call) {
  if (call.streams > 1) {
    for (double* time_us : {&timing.round.time_us, &timing.round.host_us}) {
      *time_us = probe::rounded_median({*time_us / static_cast<double>(call.streams)});
    }
    const std::vector<Launch> launches = parse_launches(timing.label);
    timing.label = format_launches(std::span(launches).first(launches.size() / call.streams));
  }
  return timing;
}

Timing until_whole(const std::function<std::optional<Timing>()>& attempt) {
  constexpr int kAttempts = 3;
  for (int tried = 0; tried < kAttempts; ++tried) {
    if (auto timing = attempt()) {
      return *std::move(timing);
    }
  }
  throw CaseFailure(Failure::Kind::error, "CUPTI gave no whole trace of it");
}

Timing time_now(Backend& backend, const Sample& sample) {
  return until_whole([&] {
    backend.time(sample);
    return backend.take_timings().front();
  });
}

}  // namespace blaswatch::bench
