#pragma once

#include <deque>
#include <random>
#include <span>
#include <vector>

#include "collector/exec/contender.h"
#include "collector/ledger.h"
#include "collector/measure.h"
#include "collector/progress.h"

namespace blaswatch::exec {

// As Rounds, for a user's own program. One process lives at a time, for one library and a short
// block of benchmarks, so that the libraries take turns and drift meets them all alike.
class ProgramRounds {
 public:
  // Throws an Error unless the program takes each of the plan's libraries.
  explicit ProgramRounds(const MeasurementPlan& plan);

  // `places` are in the plan's cases. Throws Interrupted, or an Error if the program will not
  // start.
  void take(std::span<const size_t> places, int count, int likely_more);
  [[nodiscard]] std::vector<Report> reports() const;

 private:
  void work(size_t library, std::vector<size_t> left, Progress& progress);
  // Gives those of `places` that must run again.
  std::vector<size_t> record(Ledger& ledger, std::span<const size_t> places, Attempt attempt) const;

  const MeasurementPlan* plan_;
  std::deque<Contender> contenders_;  // by library
  std::deque<Ledger> ledgers_;
  std::vector<size_t> ranks_;  // by place: the program's order, which no flag can change
  int taken_ = 0;              // rounds
  std::mt19937 random_{std::random_device{}()};
};

}  // namespace blaswatch::exec
