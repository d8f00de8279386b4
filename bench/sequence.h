#pragma once

#include <optional>

#include "bench/backend.h"
#include "core/replay.h"

namespace blaswatch::bench {

// The first of its calls that is wrong.
std::optional<Failure> check_sequence(Backend& backend, const Replay& replay);

// One round. Its label has each of the first few launches once. Not while the back end holds other
// timings.
Timing time_sequence(Backend& backend, const Replay& replay);

}  // namespace blaswatch::bench
