#include "analysis/change/fault.h"

#include <algorithm>

namespace blaswatch::change {
namespace {

// A run that works shows little if it is on another card, or if the fault has come and gone before.
// So many in a row will do.
constexpr int kRunsToTrust = 7;
constexpr int kRunsOfProbation = 30;

}  // namespace

void FaultWatch::add(const RunFacts& run, Outcome outcome) {
  if (outcome == Outcome::timed) {
    saw_working(run);
    return;
  }
  const Onset onset{.last_good = last_working_, .first_bad = run.id};
  if (outcome == Outcome::wrong) {
    if (!fault_ || fault_->kind != Kind::wrong) {
      fault_ = {.kind = Kind::wrong, .confirmed = true, .onset = onset};
    }
  } else if (fault_) {
    fault_->confirmed = true;
  } else if (const bool has_worked = last_working_ != 0; has_worked || outcome == Outcome::failed) {
    const bool is_again = card_still_fails_ && run.card == card_;
    fault_ = {.kind = Kind::failure,
              .confirmed = has_worked && (run.release != release_ || is_again),
              .onset = onset};
  }
  card_ = run.card;
  card_still_fails_ = true;
  release_ = run.release;
  working_since_ = 0;
}

void FaultWatch::saw_working(const RunFacts& run) {
  card_still_fails_ &= run.card != card_;
  const bool may_return = fault_ && fault_->confirmed && run.release == release_;
  if (may_return && (run.card != card_ || probation_ > 0) && ++working_since_ < kRunsToTrust) {
    return;
  }
  probation_ = may_return ? kRunsOfProbation : std::max(probation_ - 1, 0);
  fault_.reset();
  last_working_ = run.id;
  release_ = run.release;
}

}  // namespace blaswatch::change
