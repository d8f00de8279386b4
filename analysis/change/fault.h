#pragma once

#include <optional>

#include "analysis/change/change.h"

namespace blaswatch::change {

// Follows whether a case works. A wrong result counts at once, and any other failure if it comes
// twice or with another release. A case that has always been declined has no fault.
class FaultWatch {
 public:
  void add(const RunFacts& run, Outcome outcome);
  [[nodiscard]] const std::optional<Change>& fault() const { return fault_; }

 private:
  void saw_working(const RunFacts& run);

  std::optional<Change> fault_;
  RunId last_working_ = 0;
  // Of the last run that failed, or with no fault, that worked.
  std::uint32_t card_ = 0;
  std::uint32_t release_ = 0;
  int working_since_ = 0;
  int probation_ = 0;  // the runs for which a fault that went away by itself is remembered
  bool card_still_fails_ = false;  // whatever other cards have done since
};

}  // namespace blaswatch::change
