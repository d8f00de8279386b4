#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/run.h"

namespace blaswatch {

// Both null where a side lacks the case.
struct Sighting {
  const RunHead* run = nullptr;
  const Result* result = nullptr;
};

struct CasePair {
  std::string_view name;
  Sighting base;
  Sighting next;
};

struct Pairing {
  std::vector<CasePair> cases;
  std::vector<Results> loaded;  // what `cases` points into
  std::vector<std::string> notes;
  bool lacks_shards = false;  // a run that it uses does
};

// Gives each case the best pair of runs that has it on both sides: see choose_runs().
Pairing pair_cases(const Archive& archive, const RunHeads& base, const RunHeads& next);

}  // namespace blaswatch
