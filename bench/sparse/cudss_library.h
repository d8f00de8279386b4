#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bench/blas_library.h"
#include "core/sparse/cudss_release.h"

namespace blaswatch::bench {

// A loaded cuDSS. Loading it needs no driver.
struct CudssLibrary {
  probe::SharedLibrary code;
  Version version;
  BlasLibrary cublas;  // the one that it calls
  Context context;     // the names, versions and paths of both
};

// Takes a path, or "" for the loader's. Throws Error.
CudssLibrary load_cudss(const std::string& which);

// What a cudssStatus_t other than success means for a case. `what` gave it.
Failure failure_of_status(int status, std::string_view what);
// Likewise for CUDSS_DATA_INFO other than 0, which tells what went wrong on the GPU.
Failure failure_of_info(int info, std::string_view what, bool is_definite);

}  // namespace blaswatch::bench
