#include "collector/crew.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "analysis/release.h"
#include "core/error.h"

namespace blaswatch {
namespace {

// Waits for all, and throws the first problem.
void in_parallel(std::span<Seat> seats, const std::function<void(Seat&)>& work) {
  std::vector<std::future<void>> jobs;
  for (Seat& seat : seats) {
    jobs.push_back(std::async(std::launch::async, work, std::ref(seat)));
  }
  std::ranges::for_each(jobs, &std::future<void>::get);
}

void send_away(std::span<Seat> seats) {
  in_parallel(seats, [](Seat& seat) { seat.worker.reset(); });
}

// Fewer workers than the device would take, if a case needs memory that they would hold.
size_t room_for(const MeasurementPlan& plan, std::span<const Demand> demands,
                const WorkerMessage& greeting) {
  std::int64_t room =
      std::min(greeting.workers_at_once, greeting.workers_on_host / plan.devices_at_once);
  for (const Demand& demand : demands) {
    if (const auto spare = greeting.free_bytes - demand.memory_bytes; spare > 0) {
      room = std::min(room, 2 * spare * greeting.workers_at_once / greeting.free_bytes);
    }
  }
  return std::max<std::int64_t>(room, 1);
}

}  // namespace

Crew::Crew(const MeasurementPlan& plan, const std::vector<Demand>& demands,
           std::deque<Ledger>& ledgers)
    : plan_(&plan), demands_(&demands), ledgers_(&ledgers) {}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() {
  send_away(seats_);
  seats_.clear();
  used_ = 0;
}

void Crew::renew(size_t rounds) {
  dismiss();
  const size_t libraries = ledgers_->size();
  const size_t hired_before = hired_;
  const auto add_seat = [&] { seats_.push_back({.library = hired_++ % libraries}); };
  if (room_ == 0) {
    add_seat();
    fill(seats_.front());
    const WorkerMessage& greeting = seats_.front().worker->greeting();
    launches_vary_ = greeting.launch_us > 0;
    const size_t room = room_for(*plan_, *demands_, greeting);
    room_ = room < libraries ? 1 : room - (room % libraries);
  }
  const size_t candidates = launches_vary_ ? rounds * 3 / 2 : rounds;
  while (seats_.size() < std::min(candidates * libraries, room_)) {
    add_seat();
  }
  in_parallel(seats_, [this](Seat& seat) { fill(seat); });
  if (hired_before < libraries && hired_ >= libraries) {
    introduce_libraries();
  }
  if (room_ > 1) {
    keep_balanced(rounds);
  }
}

void Crew::fill(Seat& seat) {
  if (!seat.worker) {
    seat.worker = std::make_unique<Worker>(plan_->libraries[seat.library], plan_->device);
    (*ledgers_)[seat.library].note_context(seat.worker->greeting().context);
  }
}

// On an H100 each launch of a call follows the last 0.17 us later in about half of all processes,
// for as long as they live. That is 2% of a short call, so a run must not depend on its luck: of
// more candidates than it needs, it takes the quickest and the slowest by turns.
void Crew::keep_balanced(size_t rounds) {
  const size_t libraries = ledgers_->size();
  const size_t candidates = seats_.size() / libraries;
  std::ranges::sort(seats_, {}, [](const Seat& seat) {
    return std::pair(seat.library, seat.worker->greeting().launch_us);
  });
  std::vector<Seat> kept;
  for (size_t round = 0; round < std::min(rounds, candidates); ++round) {
    const size_t rank = round % 2 == 0 ? round / 2 : candidates - 1 - (round / 2);
    for (size_t library = 0; library < libraries; ++library) {
      kept.push_back(std::move(seats_[(library * candidates) + rank]));
    }
  }
  leaving_ =
      std::async(std::launch::async,
                 [rest = std::exchange(seats_, std::move(kept))]() mutable { send_away(rest); });
}

void Crew::introduce_libraries() const {
  for (const Ledger& ledger : *ledgers_) {
    if (ledger.is_on_gpu() != ledgers_->front().is_on_gpu()) {
      throw Error("a CPU's times and a GPU's come from different timers: measure them apart");
    }
    const Context context = ledger.context();
    spdlog::info("Measuring {} on {}, from {}", library_label(context),
                 value_of(context, key::kGpu), value_of(context, key::kBlasPath));
  }
}

std::span<Seat> Crew::next_round() {
  if (leaving_.valid()) {
    leaving_.get();
  }
  const auto round = std::span(seats_).subspan(used_, std::min(seats_.size(), ledgers_->size()));
  used_ += round.size();
  return round;
}

void Crew::all_at_once(const std::function<void(Seat&, bool)>& work) {
  in_parallel(seats_, [&](Seat& seat) {
    work(seat, static_cast<size_t>(&seat - seats_.data()) < ledgers_->size());
  });
}

}  // namespace blaswatch
