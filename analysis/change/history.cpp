#include "analysis/change/history.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace blaswatch::change {
namespace {

constexpr std::int32_t kDaysToForget = 400;
// Looking for series to forget costs a shard as much as a whole run, so it is done on few days.
constexpr std::int32_t kDaysBetweenSweeps = 31;
// The noise to assume of series without a past, at the least.
constexpr double kLeastFirstGuess = 0.0075;
constexpr double kFirstGuessOfHosts = 0.05;  // a run's series move together, and give no hint
constexpr size_t kSeriesForFirstGuess = 20;

double quantile(std::vector<double>& values, size_t one_in) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(values.size() / one_in);
  std::ranges::nth_element(values, at);
  return *at;
}

// From the quarter of the series that moved least, since many may have really changed.
double first_guess_of_noise(std::vector<double> residuals) {
  if (residuals.size() < kSeriesForFirstGuess) {
    return kBlindFirstGuess;
  }
  constexpr double kQuartileOfHalfNormal = 0.32;
  const double median = quantile(residuals, 2);
  for (double& residual : residuals) {
    residual = std::abs(residual - median);
  }
  return std::max(kLeastFirstGuess, quantile(residuals, 4) / kQuartileOfHalfNormal);
}

}  // namespace

// A new release may move every series, and that is no noise: it can only lower the guess.
double History::guess_noise(std::vector<double> residuals, size_t rebuilt) {
  const size_t count = residuals.size();
  const double guess = first_guess_of_noise(std::move(residuals));
  if (4 * rebuilt > count) {
    return std::min(guess, last_guess_);
  }
  last_guess_ = count < kSeriesForFirstGuess ? last_guess_ : guess;
  return guess;
}

void History::add(const RunFacts& run, std::span<const Observation> observations) {
  std::vector<Series*> measured;
  std::vector<NoiseSums> noise;
  std::vector<double> residuals;
  std::vector<double> spikes;
  size_t rebuilt = 0;
  auto next = series_.begin();  // mostly the one wanted, since observations come in order
  for (const Observation& seen : observations) {
    next = series_.try_emplace(next, seen.series);
    Series& series = next++->second;
    measured.push_back(&series);
    noise.push_back(series.noise_sums());
    if (const std::optional<double> residual = series.residual_of(run, seen)) {
      residuals.push_back(*residual);
      rebuilt += series.is_rebuilt_in(run, seen) ? 1 : 0;
    }
    if (const double size = series.spike_ended_by(run, seen); size > 0) {
      spikes.push_back(size);
    }
  }
  if (run.remeasures) {
    // These few were chosen for standing out, and say nothing of the others.
    residuals.clear();
    noise.clear();
  }
  spikes_.add_run(spikes, static_cast<double>(residuals.size()));
  const double first_guess =
      run.follows_host ? kFirstGuessOfHosts : guess_noise(std::move(residuals), rebuilt);
  const Pool pool{.noise = pool_noise(noise, first_guess), .spikes = spikes_};
  for (size_t i = 0; i < observations.size(); ++i) {
    measured[i]->add(run, observations[i], pool);
  }
  if (run.day % kDaysBetweenSweeps != 0) {
    return;
  }
  std::erase_if(series_, [&run](const auto& entry) {
    return run.day - entry.second.last_day() > kDaysToForget && entry.second.changes().empty();
  });
}

}  // namespace blaswatch::change
