#pragma once

#include <cstdint>

#include "bench/check/matrix.h"

namespace blaswatch::bench {

// The kernel that anyone would write first: a thread for each element of the output, with a loop
// over k. A job that is compiled for each type: see steps.h.
struct NaiveProduct {
  // The left factor by rows, or the right one by columns.
  struct Factor {
    const void* data = nullptr;
    std::int64_t step = 0;  // elements from one of those to the next
    std::int64_t k_step = 0;
    std::int64_t batch_step = 0;
    bool conjugated = false;
    int triangle = 0;  // if only one is stored, the sign of index - k there
    bool hermitian = false;
  };

  Type type = Type::f32;
  Factor left;
  Factor right;
  std::int64_t depth = 0;
  Matrix output;
  char uplo = 0;  // if only that triangle is written
  double beta = 0;
};

}  // namespace blaswatch::bench
