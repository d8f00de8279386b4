#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/case.h"
#include "core/suite.h"

// A workload as one sequence of calls. A sequence's name stands for these rules, so they never
// change.
namespace blaswatch {

struct Replay {
  struct Step {
    size_t call = 0;  // a place in `calls`
    int stream = 0;

    auto operator<=>(const Step&) const = default;
  };

  // A case that is much of the work, but too rare for a whole step, is timed alone.
  struct Rare {
    size_t call = 0;
    double share = 0;  // of one call, that counts
  };

  std::vector<Case> calls;  // all of the workload's, each once, without alias, streams and load
  // A workload keeps no order, so each case's calls are spread evenly, and take turns at the
  // streams.
  std::vector<Step> steps;
  std::vector<Rare> rare;
  int streams = 1;
  double divisor = 1;  // of a long workload, one call in so many is kept
  double flops = 0;    // of all steps and shares
  double bytes_moved = 0;
};

bool is_sequence(std::string_view name);

// A line for each case, with its count.
std::string replay_text(const Suite& workload);

// `sequence/TITLE@DIGEST[/streams:N]`. The digest is of the calls, so that two workloads of one
// title are never compared.
std::string sequence_name(std::string title, const Suite& workload, int streams);

// Throws an Error if the workload holds anything but BLAS calls.
Replay plan_replay(std::string_view name, std::string_view workload);

}  // namespace blaswatch
