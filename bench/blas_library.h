#pragma once

#include <memory>
#include <string>

#include "bench/backend.h"
#include "bench/probe/shared_library.h"

namespace blaswatch::bench {

// The one BLAS that this process measures. Loading it needs no driver.
struct BlasLibrary {
  probe::SharedLibrary code;
  bool is_cublas = false;
  double load_us = 0;                                        // what loading its code took
  Context context;                                           // its name, versions and path
  const char* without_gpu = "measure a CPU with --lib cpu";  // the way out, for an Error

  // Throws an `unsupported` CaseFailure if this release lacks the function.
  template <typename Function>
  [[nodiscard]] Function* function(const std::string& name) const {
    auto* const found = code.find<Function>(name);
    if (found == nullptr) {
      throw CaseFailure(Failure::Kind::unsupported, "this library has no " + name);
    }
    return found;
  }
};

// Takes a library's path, "cpu" for the machine's CPU BLAS, or "" for the loader's cuBLAS.
BlasLibrary load_blas(const std::string& which);

// Throws an Error if the library cannot run here.
std::unique_ptr<Backend> open_backend(const BlasLibrary& library, int device);

}  // namespace blaswatch::bench
