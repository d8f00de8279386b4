#include "collector/rounds.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "analysis/wording.h"
#include "core/replay.h"

namespace blaswatch {
namespace {

constexpr size_t kCasesInBlock = 64;
// A library alone has no turns to take, and each block's end costs its large operands' memory.
constexpr size_t kCasesInLoneBlock = 256;
// Larger operands are left until their worker has the device to itself.
constexpr std::int64_t kMostSharedBytes = std::int64_t{1} << 30;

// Larger calls take longer than loading their kernels does, so loading ahead gains nothing.
constexpr double kMostFlopsToLoad = 1e10;

Demand demand_of_replay(const Replay& replay) {
  constexpr double kSecondsToCheck = 0.005;
  return {.flops = replay.flops,
          .bytes_moved = replay.bytes_moved,
          .fixed_seconds = kSecondsToCheck * static_cast<double>(replay.calls.size()),
          .is_solitary = true};
}

}  // namespace

Rounds::Rounds(const MeasurementPlan& plan) : plan_(&plan) {
  for (const std::string& name : plan.cases) {
    demands_.push_back(is_sequence(name) ? demand_of_replay(plan_replay(name, plan.workload))
                                         : demand_of(name));
  }
  for (size_t library = 0; library < plan.libraries.size(); ++library) {
    ledgers_.emplace_back(plan.cases);
  }
}

std::vector<Report> Rounds::reports() const {
  std::vector<Report> reports(ledgers_.size());
  std::ranges::transform(ledgers_, reports.begin(), &Ledger::report);
  return reports;
}

void Rounds::take(std::span<const size_t> places, int count, int likely_more) {
  if (count == 0) {
    check(places);
    return;
  }
  const size_t libraries = ledgers_.size();
  const bool with_first_calls =
      plan_->first_call && (taken_ == 0 || plan_->judging.metric == Metric::first_call);
  std::optional<Progress> progress;
  for (size_t seats = count * libraries; seats > 0;) {
    const bool is_new = crew_.is_spent();
    if (is_new) {
      crew_.renew(((seats + libraries - 1) / libraries) + (with_first_calls ? 0 : likely_more));
    }
    if (!progress) {
      progress.emplace(fmt::format("Rounds {} to {} of {}", taken_ + 1, taken_ + count,
                                   count_of(places.size(), "case")),
                       places.size() * seats);
    }
    if (is_new) {
      warm_up(places, *progress);
    }
    const auto round = crew_.next_round();
    take_turns(round, places, *progress);
    seats -= round.size();
  }
  taken_ += count;
  if (with_first_calls) {
    progress.reset();
    crew_.dismiss();
    time_first_calls(places, count);
  }
}

void Rounds::check(std::span<const size_t> places) {
  Progress progress("Checking " + count_of(places.size(), "case"), 0);
  for (size_t done = 0; done < ledgers_.size(); done += crew_.size()) {
    crew_.renew(1);
    warm_up(places, progress);
    for (Seat& seat : crew_.next_round()) {
      std::vector<size_t> rest;
      std::ranges::copy_if(places, std::back_inserter(rest),
                           [&](size_t place) { return !ledgers_[seat.library].is_checked(place); });
      work(seat, rest, Step::check_alone, progress);
    }
  }
}

// Time to load kernels, and for a few calls at the rate of a very slow device.
Seconds Rounds::patience_for(size_t place, bool on_gpu) const {
  const Demand& demand = demands_[place];
  const double calls_s = (demand.flops + (100 * demand.bytes_moved)) / (on_gpu ? 2e10 : 5e8);
  return Seconds(plan_->timeout_s.value_or(30 + (10 * demand.fixed_seconds) + calls_s));
}

Task Rounds::task_for(size_t place, const Ledger& ledger, Step step) const {
  return {.name = plan_->cases[place],
          .check = step != Step::load && !ledger.is_checked(place),
          .time = step == Step::time,
          .naive = step == Step::time && plan_->naive,
          .workload = plan_->workload};
}

// Each in a process of its own, with no crew there to disturb it. They come after the rounds, which
// hold them in the report, find the cases that fail, and bring the library in from the disk.
void Rounds::time_first_calls(std::span<const size_t> places, int count) {
  Progress progress("First calls of " + count_of(places.size(), "case"), places.size() * count);
  for (const size_t place : places) {
    const std::array tasks{Task{.name = plan_->cases[place], .first_call = true}};
    std::vector<size_t> libraries(ledgers_.size());
    std::iota(libraries.begin(), libraries.end(), 0);
    std::erase_if(libraries, [&](size_t library) { return !ledgers_[library].is_open(place); });
    for (int round = 0; round < count; ++round, progress.advance(1)) {
      std::ranges::shuffle(libraries, random_);
      for (const size_t library : std::exchange(libraries, {})) {
        Ledger& ledger = ledgers_[library];
        Worker worker(plan_->libraries[library], plan_->device);
        worker.perform(
            tasks, [&](size_t) { return patience_for(place, ledger.is_on_gpu()); },
            [&](size_t, const Result& outcome) {
              if (ledger.record_first_call(place, outcome)) {
                libraries.push_back(library);
              }
            });
      }
    }
  }
}

void Rounds::warm_up(std::span<const size_t> places, Progress& progress) {
  const bool has_kernels = ledgers_.front().is_on_gpu();
  std::vector<size_t> to_check;
  std::vector<size_t> to_load;
  for (const size_t place : places) {
    const Demand& demand = demands_[place];
    if (!demand.is_solitary && demand.memory_bytes <= kMostSharedBytes) {
      to_check.push_back(place);
      if (has_kernels && demand.flops < kMostFlopsToLoad) {
        to_load.push_back(place);
      }
    }
  }
  crew_.all_at_once([&](Seat& seat, bool checks) {
    const auto& mine = checks ? to_check : to_load;
    progress.add_steps(mine.size());
    work(seat, mine, checks ? Step::check : Step::load, progress);
  });
}

void Rounds::take_turns(std::span<Seat> seats, std::span<const size_t> places, Progress& progress) {
  std::vector<size_t> order(places.begin(), places.end());
  std::ranges::shuffle(order, random_);
  const size_t size = seats.size() == 1 ? kCasesInLoneBlock : kCasesInBlock;
  for (size_t at = 0; at < order.size(); at += size) {
    const auto block = std::span(order).subspan(at, std::min(size, order.size() - at));
    std::ranges::shuffle(seats, random_);
    for (Seat& seat : seats) {
      if (const auto idle = work(seat, block, Step::time, progress)) {
        ledgers_[seat.library].note_device(*idle, crew_.size());
      }
    }
  }
}

std::optional<WorkerMessage> Rounds::work(Seat& seat, std::span<const size_t> places, Step step,
                                          Progress& progress) {
  Ledger& ledger = ledgers_[seat.library];
  const bool on_gpu = ledger.is_on_gpu();
  std::vector<size_t> left(places.begin(), places.end());
  const bool is_shared = step <= Step::check;
  std::optional<WorkerMessage> idle;
  while (true) {
    progress.advance(std::erase_if(left, [&](size_t place) {
      return !ledger.is_open(place) || (is_shared && ledger.is_suspect(place));
    }));
    if (left.empty()) {
      return idle;
    }
    // A suspect goes first in a fresh process, where no other case can be to blame.
    std::ranges::stable_partition(left, [&](size_t place) { return ledger.is_suspect(place); });
    if (ledger.is_suspect(left.front()) && seat.worker && !seat.worker->is_fresh()) {
      seat.worker.reset();
    }
    crew_.fill(seat);
    std::vector<Task> tasks(left.size());
    std::ranges::transform(left, tasks.begin(),
                           [&](size_t place) { return task_for(place, ledger, step); });
    const Company usual = is_shared ? Company::other_workers : Company::earlier_tasks;
    const Company first = !is_shared && seat.worker->is_fresh() ? Company::none : usual;
    std::set<size_t> done;
    idle = seat.worker->perform(
        tasks, [&](size_t task) { return patience_for(left[task], on_gpu); },
        [&](size_t task, Result outcome) {
          if (ledger.record(left[task], tasks[task], std::move(outcome),
                            task == 0 ? first : usual)) {
            progress.advance(1);
            done.insert(left[task]);
          }
        });
    std::erase_if(left, [&](size_t place) { return done.contains(place); });
    if (!idle) {
      seat.worker.reset();
      if (is_shared) {  // the rest of a warm-up can wait for its turn
        progress.advance(left.size());
        return idle;
      }
    }
  }
}

}  // namespace blaswatch
