#pragma once

#include <deque>
#include <random>
#include <span>
#include <vector>

#include "collector/crew.h"
#include "collector/ledger.h"
#include "collector/measure.h"
#include "collector/progress.h"
#include "core/demand.h"

namespace blaswatch {

// Takes rounds of a plan's libraries, each round of each library in a process of its own.
//
// A new crew of workers loads its kernels and checks results all at once, since none of that is
// timed. Then only one works at a time: the libraries take turns at short shuffled blocks of cases,
// so that drift meets them all alike.
class Rounds {
 public:
  explicit Rounds(const MeasurementPlan& plan);

  // `places` are in the plan's cases. Workers for `likely_more` rounds start now too, which is
  // quicker than a crew of their own. With a count of 0, results are only checked. Throws
  // Interrupted, or an Error if a worker will not start.
  void take(std::span<const size_t> places, int count, int likely_more);

  [[nodiscard]] std::vector<Report> reports() const;

 private:
  // The first two are for all of a crew at once.
  enum class Step : std::uint8_t { load, check, check_alone, time };

  [[nodiscard]] Seconds patience_for(size_t place, bool on_gpu) const;
  [[nodiscard]] Task task_for(size_t place, const Ledger& ledger, Step step) const;
  void check(std::span<const size_t> places);
  void time_first_calls(std::span<const size_t> places, int count);
  void warm_up(std::span<const size_t> places, Progress& progress);
  void take_turns(std::span<Seat> seats, std::span<const size_t> places, Progress& progress);
  std::optional<WorkerMessage> work(Seat& seat, std::span<const size_t> places, Step step,
                                    Progress& progress);

  const MeasurementPlan* plan_;
  std::vector<Demand> demands_;  // by case
  std::deque<Ledger> ledgers_;   // by library
  Crew crew_{*plan_, demands_, ledgers_};
  int taken_ = 0;  // rounds
  std::mt19937 random_{std::random_device{}()};
};

}  // namespace blaswatch
