#pragma once

#include "analysis/run.h"
#include "core/case.h"

// Telling BLAS calls from the results that would distort a view of them.
namespace blaswatch {

// Whether a run has a case that is not aliased. Sequences, cuDSS's results and users' benchmarks
// are no cases. Loads one run of each set of names, once. Safe from any thread.
bool holds_calls(const Archive& archive, const RunHead& run);

// Without the runs that hold none.
Archive with_calls(Archive archive);

// Whether its speed is that of one supported call on a rested GPU, as a datasheet's peaks are.
inline bool is_ordinary(const Case& call) {
  return call.alias == Alias::none && call.streams == 1 && call.load == Load::rested;
}

}  // namespace blaswatch
