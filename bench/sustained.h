#pragma once

#include "bench/backend.h"

namespace blaswatch::bench {

// Times a call rested, and then amid continuous calls of itself until the device has settled.
// Leaves the device rested. Not while the back end holds other timings.
Timing time_under_load(Backend& backend, const Case& call);

}  // namespace blaswatch::bench
