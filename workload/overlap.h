#pragma once

#include <cstdint>

#include "core/case.h"
#include "workload/workload.h"

namespace blaswatch {

// Where a logged call's operands begin, as core/operation.h names them; 0 where the log does not
// say. For a batch of pointers, where their arrays do.
struct Addresses {
  std::uint64_t a = 0;
  std::uint64_t b = 0;
  std::uint64_t c = 0;
  // Elements from one of gemv's x to the next, and of its y.
  std::int64_t incx = 1;
  std::int64_t incy = 1;
};

// Warns if the output shares an element with an input. Blocks of one matrix that only lie among
// each other, as in a factorization, do not.
void warn_of_overlap(const Case& call, const Addresses& addresses, Workload& workload);

}  // namespace blaswatch
