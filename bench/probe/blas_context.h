#pragma once

#include "bench/probe/shared_library.h"
#include "core/report.h"

namespace blaswatch::probe {

// The name, versions and path of a cuBLAS, a cuBLASLt or a CPU BLAS. Needs no driver.
Context blas_context(const SharedLibrary& code);

}  // namespace blaswatch::probe
