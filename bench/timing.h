#pragma once

#include <optional>

#include "bench/backend.h"

namespace blaswatch::bench {

// Makes random operands for a case. Each sample starts the call once on each of its streams.
Sample prepare_samples(Backend& backend, const Case& call, const Call& start);

// From the timing of a sample to that of one of its calls.
Timing of_one_call(Timing timing, const Case& call);

// Tries again while CUPTI loses records, and then throws a CaseFailure.
Timing until_whole(const std::function<std::optional<Timing>()>& attempt);

// One round, at once. Not while the back end holds other timings.
Timing time_now(Backend& backend, const Sample& sample);

}  // namespace blaswatch::bench
