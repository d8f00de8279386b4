#pragma once

#include <optional>

#include "bench/backend.h"
#include "bench/check/check.h"

namespace blaswatch::bench {

// The time of a plain kernel for the same call, whose result is checked first. Nothing where there
// is no such kernel, or it would take too long. Not while the back end holds other timings.
std::optional<double> time_naive_kernel(Backend& backend, const Case& call);

// The same for any kernel of our own. Its failure is not the library's, so it gives nothing and a
// line on stderr. Only a crash, which ends the process, is thrown on.
std::optional<double> time_rival(Backend& backend, const Case& call, const Prepare& prepare);

}  // namespace blaswatch::bench
