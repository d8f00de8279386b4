#pragma once

#include "core/case.h"

namespace blaswatch {

// As many as a GPU has queues for work, at the most.
inline constexpr int kMostStreams = 32;

// Throws an Error if no BLAS could take this call. What only some libraries or GPUs lack passes
// here, and is measured as `unsupported`.
void require_well_formed(const Case& call);

}  // namespace blaswatch
