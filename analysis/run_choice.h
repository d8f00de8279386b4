#pragma once

#include <string>
#include <vector>

#include "analysis/run.h"

namespace blaswatch {

// Null on a side that has no runs.
struct RunPair {
  const RunHead* base = nullptr;
  const RunHead* next = nullptr;
};

struct RunChoice {
  std::vector<RunPair> pairs;  // best first: the same session, then the same card, then the newest
  std::vector<std::string> notes;
};

bool share_a_timer(const RunHeads& base, const RunHeads& next);

// The few pairs worth loading, from heads alone: under one timer, and of one GPU model, library and
// program a side, the best for each two sets of cases. Throws an Error if the sides share no timer.
RunChoice choose_runs(RunHeads base, RunHeads next);

}  // namespace blaswatch
