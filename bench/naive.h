#pragma once

#include <optional>

#include "bench/backend.h"

namespace blaswatch::bench {

// The time of a plain kernel for the same call, whose result is checked first. Nothing where there
// is no such kernel, or it would take too long. Not while the back end holds other timings.
std::optional<double> time_naive_kernel(Backend& backend, const Case& call);

}  // namespace blaswatch::bench
