#pragma once

#include <vector>

#include "analysis/failure_factors.h"

namespace blaswatch {

// The places that bear on what a failure follows.
struct Evidence {
  Places failing;
  Places working;
  Places outdated;           // where it worked, but only before something else changed
  bool is_flaky = false;     // no place fails every time
  bool may_be_luck = false;  // some places that work are left out, for having too few runs
};

Evidence evidence_in(const std::vector<Place>& places);

}  // namespace blaswatch
