#include "analysis/change/series.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace blaswatch::change {
namespace {

constexpr double kJumpErrors = 4;
// A lone run this little past its bar is more likely part of a small step than a spike.
constexpr float kNearBar = 1.2F;
// So many spikes are the series' noise, grown.
constexpr double kRestlessRate = 0.08;
// A small step's first run is known to within about this many.
constexpr float kOnsetDoubt = 4;
// A level of fewer runs moves far with each further one.
constexpr float kRunsOfFirmLevel = 8;
// A host's busy nights come in spells, so a mean of its runs is less sure than their spread says.
constexpr double kBusySpells = 1.3;

}  // namespace

void Series::add(const RunFacts& run, const Observation& seen, const Pool& pool) {
  const bool other_release = fixed_.level.mean().count > 0 && run.release != fixed_.release;
  if (run.remeasures && (!is_in_doubt() || other_release)) {
    return;
  }
  fixed_.day = run.day;
  const double floor = seen.floor > 0 ? seen.floor / std::exp(normal().value_or(seen.log_time)) : 0;
  fixed_.threshold = static_cast<float>(std::log1p(std::max(seen.threshold, floor)));
  fixed_.faults.add(run, seen.outcome);
  if (seen.outcome == Outcome::timed) {
    add_time(run, seen, pool);
  }
}

void Series::add_time(const RunFacts& run, const Observation& seen, const Pool& pool) {
  Noise noise = estimate_noise(fixed_.noise, pool.noise);
  noise.of_mean *= run.follows_host ? kBusySpells : 1;
  const Mean level = fixed_.level.mean();
  const bool first = level.count == 0;
  const double spread = std::sqrt(1 + (first ? 0 : 1 / level.count) + cards_.doubt_about(run.card));
  const Point point{
      .run = run.id,
      .card = run.card,
      .value = static_cast<float>(seen.log_time - cards_.find(run.card).offset),
      .residual = static_cast<float>(residual_of(run, seen).value_or(0)),
      .bar = static_cast<float>(kJumpErrors * std::max(noise.of_run, seen.error) * spread),
      .remeasured = run.remeasures,
      .new_release = std::exchange(fixed_.release, run.release) != run.release && !first,
      .new_kernels = std::exchange(fixed_.kernels, seen.kernels) != seen.kernels && !first};
  fixed_.spikes.add_run(spike_ended_by(run, seen),
                        !jump_.points.empty() && cards_.find(jump_.points.front().card).steady);

  if (first) {
    fixed_.level = Level({.value = static_cast<float>(seen.log_time)});
  }
  if (!jump_.points.empty() && !jump_.is_continued_by(point)) {
    end_jump(point, noise);
  }
  // Taken into a young level, a new build's slowdown would be halved, and dated to the next run.
  const bool may_be_slowdown = point.is_rebuilt() && !run.follows_host &&
                               level.count < kRunsOfFirmLevel &&
                               point.residual > std::max(fixed_.threshold, point.bar / 2);
  if (jump_.points.empty() && !point.stands_out() && !may_be_slowdown) {
    add_steady(point, noise);
    return;
  }
  jump_.points.push_back(point);
  const int runs = runs_to_confirm_jump(pool);
  act_on(run.follows_host ? jump_.judge_of_host(cards_, runs)
                          : jump_.judge(cards_, fixed_.level.mean(), noise, runs),
         noise);
}

int Series::runs_to_confirm_jump(const Pool& pool) const {
  const double size = jump_.size();
  const int runs =
      runs_to_confirm(std::max(pool.spikes.rate_for(size), fixed_.spikes.rate_for(size)));
  // A few series take years to show how common spikes are. Until then, any sign of them counts.
  const bool may_be_spikes = !can_rule_out_spikes(pool.spikes.points()) &&
                             (fixed_.spikes.has_had_one_like(size) || !jump_.is_level());
  return std::max(runs, may_be_spikes ? 3 : 2);
}

void Series::add_steady(const Point& point, const Noise& noise) {
  const Onset runs{.last_good = std::exchange(fixed_.last_steady, point.run),
                   .first_bad = point.run};
  if (point.is_rebuilt()) {
    fixed_.rebuilt = runs;
    fixed_.runs_since_rebuilt = 0;
  }
  fixed_.runs_since_rebuilt += 1;
  if (point.card != fixed_.lone.card) {
    fixed_.lone = {};
  }

  if (cards_.take_as_offset(point.card, point.residual)) {
    return;
  }
  // Rounds that disagree widen a point's bar, and must not drag the level as far.
  const double reach = 2 * kJumpErrors * noise.of_run;
  const double residual =
      std::clamp<double>(point.value - fixed_.level.mean().value, -reach, reach);
  const double value = fixed_.level.mean().value + residual;
  fixed_.noise.add(value);
  cards_.saw_steady(point.card, residual);
  const float most_runs =
      cards_.known.size() > 1 ? Cards::kRunsToLearn : std::numeric_limits<float>::max();
  std::optional<Shift> shift = fixed_.level.add(value, runs, noise, most_runs);
  if (shift && fixed_.rebuilt.first_bad != 0 &&
      std::abs(shift->after.count - fixed_.runs_since_rebuilt) <= kOnsetDoubt) {
    shift->onset = fixed_.rebuilt;
  }
  look(point.run, shift, Kind::step, noise);
}

void Series::end_jump(const Point& by, const Noise& noise) {
  std::vector<std::uint32_t> blamed;
  for (const Point& held : std::exchange(jump_.points, {})) {
    if (std::abs(held.residual) < kNearBar * held.bar && cards_.find(held.card).steady) {
      add_steady(held, noise);
    } else if (held.card != by.card && !by.stands_out()) {
      if (std::ranges::count(blamed, held.card) == 0) {
        cards_.blame(blamed.emplace_back(held.card), held.residual);
      }
    } else if (fixed_.spikes.rate_for(0) > kRestlessRate) {
      fixed_.noise.add(fixed_.level.mean().value + std::copysign(held.bar, held.residual));
    }
  }
}

void Series::act_on(Jump::Verdict verdict, const Noise& noise) {
  const size_t slowdowns = slowdowns_.size();
  switch (verdict) {
    case Jump::Verdict::wait:
      break;
    case Jump::Verdict::false_start:
      confirm_jump(noise);
      slowdowns_.resize(slowdowns);
      break;
    case Jump::Verdict::real: {
      const bool was_the_card = undoes_lone_shift();
      confirm_jump(noise);
      slowdowns_.resize(was_the_card ? std::min(slowdowns, slowdowns_.size()) : slowdowns_.size());
      break;
    }
    case Jump::Verdict::card: {
      const double size = jump_.size();
      const std::vector<Point> points = std::exchange(jump_.points, {});
      for (auto held = points.begin(); held != points.end(); ++held) {
        if (std::ranges::find(points.begin(), held, held->card, &Point::card) == held) {
          cards_.blame(held->card, size);
          cards_.meet(held->card).assumed = true;
        }
      }
      break;
    }
    case Jump::Verdict::noise:
      for (const Point& held : std::exchange(jump_.points, {})) {
        add_steady(held, noise);
      }
  }
}

void Series::confirm_jump(const Noise& noise) {
  Shift shift{.before = fixed_.level.mean(),
              .onset = {.last_good = fixed_.last_steady, .first_bad = jump_.points.front().run}};
  for (const Point& held : std::exchange(jump_.points, {})) {
    shift.after.add(held.value);
    cards_.saw_shift(held.card);
    fixed_.last_steady = held.run;
  }
  fixed_.level = Level(shift.after);
  fixed_.noise.shift(shift.after.value - shift.before.value);
  fixed_.rebuilt = {};
  look(fixed_.last_steady, shift, Kind::jump, noise);
}

// Where other cards show the level as it was, the last jump was a card that turned slow or was
// repaired. It becomes that card's offset, or every night on the card would raise an alert.
bool Series::undoes_lone_shift() {
  const double size = jump_.size();
  const LoneShift last = std::exchange(fixed_.lone, {});
  const std::vector<Point>& points = jump_.points;
  if (std::ranges::any_of(points, &Point::is_rebuilt)) {
    return false;
  }
  const auto runs_on = [&](std::uint32_t card) {
    return std::ranges::count(points, card, &Point::card);
  };
  if (runs_on(last.card) == 0 && std::abs(size + last.size) < std::abs(last.size) / 3) {
    cards_.meet(last.card).steady = false;
    cards_.blame(last.card, -size);
    return true;
  }
  if (runs_on(points.front().card) == std::ssize(points)) {
    fixed_.lone = {.card = points.front().card, .size = static_cast<float>(size)};
  }
  return false;
}

void Series::look(RunId run, const std::optional<Shift>& shift, Kind kind, const Noise& noise) {
  hold_to_normal({.level = fixed_.level.mean(),
                  .shift = shift,
                  .kind = kind,
                  .run = run,
                  .noise = noise,
                  .threshold = fixed_.threshold},
                 fixed_.normal, slowdowns_);
}

std::vector<Change> Series::changes() const {
  std::vector<Change> changes = slowdowns_;
  if (jump_over_normal() > fixed_.threshold) {
    const auto level = static_cast<float>(fixed_.normal.mean.value + jump_over_normal());
    changes.push_back(
        {.onset = {.last_good = fixed_.last_steady, .first_bad = jump_.points.front().run},
         .base = fixed_.normal.mean,
         .found = level,
         .level = level});
  }
  if (const std::optional<Change>& fault = fixed_.faults.fault()) {
    changes.push_back(*fault);
  }
  return changes;
}

bool Series::is_in_doubt() const {
  const std::optional<Change>& fault = fixed_.faults.fault();
  return (fault && !fault->confirmed) || jump_over_normal() > fixed_.threshold ||
         (!slowdowns_.empty() && jump_over_normal() < -fixed_.threshold / 2);
}

std::optional<double> Series::normal() const {
  return fixed_.spikes.runs() > 1 ? std::optional<double>(fixed_.normal.mean.value) : std::nullopt;
}

std::optional<double> Series::residual_of(const RunFacts& run, const Observation& seen) const {
  if (seen.outcome != Outcome::timed || fixed_.level.mean().count == 0) {
    return std::nullopt;
  }
  return seen.log_time - cards_.find(run.card).offset - fixed_.level.mean().value;
}

double Series::spike_ended_by(const RunFacts& run, const Observation& seen) const {
  if (std::abs(jump_over_normal()) <= fixed_.threshold) {
    return 0;
  }
  const std::optional<double> residual = residual_of(run, seen);
  const bool ends = residual && !jump_.is_continued_by({.residual = static_cast<float>(*residual)});
  return ends ? std::abs(jump_.size()) : 0;
}

double Series::jump_over_normal() const {
  return jump_.points.empty() ? 0
                              : fixed_.level.mean().value + jump_.size() - fixed_.normal.mean.value;
}

}  // namespace blaswatch::change
