#pragma once

#include "bench/sparse/cudss_library.h"
#include "bench/sparse/solver.h"

namespace blaswatch::bench {

// Starts cuDSS on the current GPU, for as long as the process lives. Throws Error.
SolverMaker open_cudss(const CudssLibrary& library);

}  // namespace blaswatch::bench
