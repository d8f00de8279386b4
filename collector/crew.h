#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <span>
#include <vector>

#include "collector/ledger.h"
#include "collector/measure.h"
#include "collector/worker.h"
#include "core/demand.h"

namespace blaswatch {

// The process of one round of one library.
struct Seat {
  size_t library = 0;
  std::unique_ptr<Worker> worker;  // null after a crash
};

// The workers that are alive at one time: as many as are wanted and the device has room for.
class Crew {
 public:
  Crew(const MeasurementPlan& plan, const std::vector<Demand>& demands,
       std::deque<Ledger>& ledgers);
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  // Dismisses the crew and starts another, for up to `rounds` rounds of every library.
  void renew(size_t rounds);
  void dismiss();
  // Starts a seat's worker if it has none.
  void fill(Seat& seat);

  [[nodiscard]] bool is_spent() const { return used_ == seats_.size(); }
  // The seats of the next round: one for each library, or just one where the device is small.
  std::span<Seat> next_round();
  void all_at_once(const std::function<void(Seat& seat, bool is_librarys_first)>& work);
  [[nodiscard]] size_t size() const { return seats_.size(); }

 private:
  void keep_balanced(size_t rounds);
  void introduce_libraries() const;

  const MeasurementPlan* plan_;
  const std::vector<Demand>* demands_;  // of the plan's cases
  std::deque<Ledger>* ledgers_;
  std::vector<Seat> seats_;    // round by round
  std::future<void> leaving_;  // candidates that were not kept, gone before anything is timed
  size_t used_ = 0;
  size_t room_ = 0;             // unknown until the first worker has started
  size_t hired_ = 0;            // ever
  bool launches_vary_ = false;  // in cost, from one process to the next
};

}  // namespace blaswatch
