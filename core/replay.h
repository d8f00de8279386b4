#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/case.h"

// A workload as one sequence of calls. A sequence's name stands for these rules, so they never
// change.
namespace blaswatch {

struct Replay {
  struct Step {
    size_t call = 0;  // a place in `calls`
    int stream = 0;

    auto operator<=>(const Step&) const = default;
  };

  std::vector<Case> calls;  // each once, without alias, streams and load
  // A workload keeps no order, so each case's calls are spread evenly, and take turns at the
  // streams.
  std::vector<Step> steps;
  int streams = 1;
  double divisor = 1;  // of a long workload, one call in so many is kept
  double flops = 0;    // of all steps
  double bytes_moved = 0;
};

// Whether it is `sequence/NAME` or `sequence/NAME/streams:N`.
bool is_sequence(std::string_view name);

// Throws an Error if the workload holds anything but BLAS calls.
Replay plan_replay(std::string_view name, std::string_view workload);

}  // namespace blaswatch
