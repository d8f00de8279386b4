#pragma once

#include "bench/blas_library.h"

namespace blaswatch::bench {

inline Backend& cpu() {
  static const auto backend = open_backend(load_blas("cpu"), 0);
  return *backend;
}

}  // namespace blaswatch::bench
