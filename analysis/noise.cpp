#include <algorithm>
#include <cmath>

#include "analysis/timing.h"
#include "core/averages.h"

namespace blaswatch {
namespace {

constexpr size_t kCasesInPool = 50;
constexpr size_t kFewestCasesForScatter = 8;
// The weight of like cases beside a case's own rounds, in degrees of freedom. It is low because
// like cases differ threefold in noise, and it makes the tails heavy.
constexpr int kPoolFreedom = 4;
constexpr double kTrimmingLoss = 1.2;  // the variance of a centre over that of a mean
constexpr double kLeastNoise = 0.001;  // rounds that agree to the digit do so by chance
constexpr double kCuptiHalfTickUs = 0.016;
// Google Benchmark's own repetitions share a process, and agree better than processes do.
constexpr double kProcessNoise = 0.01;

double square(double value) { return value * value; }

// Of one round.
struct Variance {
  double value = 0;
  int freedom = 0;
};

// The variance of a change over that of one round.
double shares_of(const Timing& timing) {
  const auto share = [](const Estimate& side) {
    return (side.rounds > 2 ? kTrimmingLoss : 1) / side.rounds;
  };
  return share(timing.base) + share(timing.next);
}

// The side with fewer rounds weighs more, as it does in the change's error.
Variance own_variance(const Timing& timing) {
  if (const auto& pairs = timing.pairs) {
    return {.value = square(pairs->error) / shares_of(timing), .freedom = pairs->freedom};
  }
  const Estimate& base = timing.base.noise ? timing.base : timing.next;
  const Estimate& next = timing.next.noise ? timing.next : timing.base;
  if (!base.noise || !next.noise) {
    return {};
  }
  return {.value = ((square(*base.noise) * next.rounds) + (square(*next.noise) * base.rounds)) /
                   (static_cast<double>(base.rounds) + next.rounds),
          .freedom = (&base == &next ? 1 : 2) * (std::min({base.rounds, next.rounds, 1000}) - 1)};
}

// What is typical of `pool`: from its rounds, or else from how its changes scatter.
Variance pooled_variance(std::span<Timing*> pool) {
  std::vector<double> variances;
  std::vector<double> changes;
  for (const Timing* timing : pool) {
    changes.push_back(timing->change);
    if (const Variance own = own_variance(*timing); own.freedom > 0) {
      // Wilson and Hilferty's median of chi-squared: few rounds mostly understate a variance.
      variances.push_back(own.value / std::pow(1 - (2.0 / (9 * own.freedom)), 3));
    }
  }
  if (!variances.empty()) {
    const int freedom = std::min(kPoolFreedom, static_cast<int>(variances.size()) / 2);
    return {.value = median(std::move(variances)), .freedom = freedom};
  }
  if (changes.size() < kFewestCasesForScatter) {
    return {};
  }
  const double typical = median(changes);
  for (double& change : changes) {
    change = std::abs(change - typical);
  }
  return {.value = square(kDeviationsPerMad * median(std::move(changes))) / 2,
          .freedom = kPoolFreedom};
}

Variance moderated(const Variance& own, const Variance& pooled, double assumed) {
  const int freedom = own.freedom + pooled.freedom;
  if (freedom == 0) {
    return {.value = square(assumed), .freedom = kPoolFreedom};
  }
  const double mean = ((own.value * own.freedom) + (pooled.value * pooled.freedom)) / freedom;
  return {.value = mean, .freedom = freedom};
}

// The variance of a change that lies between runs, beyond the `seen` that rounds show.
double unseen_variance(const Timing& timing, double seen, std::optional<double> run_noise) {
  const Context& base = timing.pair.base.run->context;
  const Context& next = timing.pair.next.run->context;
  const MetricRules& rules = rules_of(timing.metric);
  double variance = card_of(base) == card_of(next) ? 0 : square(kCardNoise);
  variance += same_session(base, next) ? 0 : square(rules.drift);
  if (run_noise) {
    return std::max(variance, (2 * square(*run_noise)) - seen);
  }
  if (!timing.base.noise && !timing.next.noise) {
    variance += std::max(0.0, (2 * square(rules.assumed_noise)) - seen);
  } else if (!base.contains(key::kFormat) || !next.contains(key::kFormat)) {
    variance += square(kProcessNoise);
  }
  return variance;
}

void estimate_error(Timing& timing, const Variance& pooled, const CompareOptions& options) {
  const RunHead& base = *timing.pair.base.run;
  const Variance own = own_variance(timing);
  Variance variance = moderated(own, pooled, rules_of(timing.metric).assumed_noise);
  // Paired rounds are many, and often taken because the case is noisier than its like.
  if (timing.pairs) {
    variance.value = std::max(variance.value, own.value);
  }
  const bool ticks = value_of(base.context, key::kTimer).starts_with("cupti");
  const double least = std::max(kLeastNoise, ticks ? kCuptiHalfTickUs / timing.base.us : 0);
  const double shares = shares_of(timing);
  timing.freedom = variance.freedom;
  timing.error = std::sqrt(std::max(variance.value, square(least)) * shares);
  // For an alarm, like cases can raise a case's noise but never lower it.
  const double seen = std::max(square(timing.error), own.value * shares);

  // Runs of one session are spared what drifts from night to night.
  const bool ask_history = options.run_noise_of && timing.metric == Metric::time &&
                           std::abs(timing.change) > timing.threshold &&
                           !same_session(base.context, timing.pair.next.run->context);
  const auto run_noise = ask_history ? options.run_noise_of(base, timing.pair.name) : std::nullopt;
  timing.wary_error = std::sqrt(seen + unseen_variance(timing, seen, run_noise));
}

}  // namespace

void estimate_errors(std::span<Timing> timings, const CompareOptions& options) {
  // Like cases are those of like duration: short calls are the noisy ones.
  std::vector<Timing*> by_time;
  for (Timing& timing : timings) {
    const auto& [name, base, next] = timing.pair;
    if (same_session(base.run->context, next.run->context)) {
      timing.pairs = pair_rounds(*base.result, *next.result, timing.metric);
    }
    by_time.push_back(&timing);
  }
  std::ranges::sort(by_time, {}, [](const Timing* timing) {
    return std::pair(timing->base.us, timing->pair.name);
  });
  const size_t pools = std::max<size_t>(1, timings.size() / kCasesInPool);
  for (size_t index = 0; index < pools; ++index) {
    const size_t first = index * timings.size() / pools;
    const auto pool =
        std::span(by_time).subspan(first, ((index + 1) * timings.size() / pools) - first);
    const Variance pooled = pooled_variance(pool);
    for (Timing* timing : pool) {
      estimate_error(*timing, pooled, options);
    }
  }
}

}  // namespace blaswatch
