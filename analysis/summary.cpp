#include "analysis/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/averages.h"

namespace blaswatch {
namespace {

// From a femtosecond to 30 years: wider than any measurement, and ratios and squares stay finite.
bool is_time(double value) { return value >= 1e-9 && value <= 1e15; }

// What `read` gives for each round, where that is in range, in rising order.
std::vector<double> sorted_values(const Result& result, auto read) {
  std::vector<double> values;
  values.reserve(result.rounds.size());
  for (const Round& round : result.rounds) {
    if (const double value = read(round); is_time(value)) {
      values.push_back(value);
    }
  }
  std::ranges::sort(values);
  return values;
}

// A sixth of the rounds at each end, which leaves the median of three or four.
std::ptrdiff_t trimmed_of(const std::vector<double>& values) {
  return (std::ssize(values) + 3) / 6;
}

std::optional<double> centre_of(const std::vector<double>& sorted) {
  if (sorted.empty()) {
    return std::nullopt;
  }
  const auto cut = trimmed_of(sorted);
  return std::accumulate(sorted.begin() + cut, sorted.end() - cut, 0.0) /
         static_cast<double>(std::ssize(sorted) - (2 * cut));
}

std::optional<double> centre_of_counter(const Result& result, std::string_view name) {
  return centre_of(sorted_values(result, [name](const Round& round) {
    const auto found = round.counters.find(name);
    return found == round.counters.end() ? 0 : found->second;
  }));
}

// The standard deviation, with each offset held within the bounds.
double held_deviation(const std::vector<double>& offsets, double low, double high) {
  double sum = 0;
  double squares = 0;
  for (const double offset : offsets) {
    const double held = std::clamp(offset, low, high);
    sum += held;
    squares += held * held;
  }
  const auto count = static_cast<double>(offsets.size());
  return std::sqrt(std::max(0.0, squares - (sum * sum / count)) / (count - 1));
}

double noise_of(std::vector<double> sorted, double centre) {
  std::vector<double> distances;
  distances.reserve(sorted.size());
  for (double& time : sorted) {
    time = std::log(time) - std::log(centre);
    distances.push_back(std::abs(time));
  }
  // A stray round counts as three deviations off, or as 3%: ordinary rounds of a GPU stay within
  // that, and the deviation of a few rounds is often far too small by chance.
  const double farthest = std::max(0.03, 3 * kDeviationsPerMad * median(std::move(distances)));
  const double noise = held_deviation(sorted, -farthest, farthest);
  const auto cut = trimmed_of(sorted);
  if (cut < 2) {
    return noise;
  }
  // Yuen's estimate, given enough rounds: it is the larger where they fall into two kinds.
  const double kept = 1 - (2 * static_cast<double>(cut) / static_cast<double>(sorted.size()));
  return std::max(noise, held_deviation(sorted, sorted.begin()[cut], sorted.rbegin()[cut]) / kept);
}

}  // namespace

std::vector<double> round_times(const Result& result) {
  return sorted_values(result, [](const Round& round) { return round.time_us; });
}

std::optional<Summary> summarize(const Result& result) {
  std::vector<double> times = round_times(result);
  const auto centre = centre_of(times);
  if (!centre) {
    return std::nullopt;
  }
  const auto host_times = sorted_values(result, [](const Round& round) { return round.host_us; });
  Summary summary{.time_us = *centre,
                  .host_us = centre_of(host_times).value_or(0),
                  .rounds = static_cast<int>(times.size()),
                  .gflops = centre_of_counter(result, counter::kGflops),
                  .sm_mhz = centre_of_counter(result, counter::kSmMhz),
                  .first_call_us = centre_of_counter(result, counter::kFirstCallUs)};
  if (result.spread && is_time(result.spread->stddev_us)) {
    summary.rounds = std::max(2, result.spread->repetitions);
    summary.noise = result.spread->stddev_us / *centre;
  } else if (times.size() > 1) {
    summary.noise = noise_of(std::move(times), *centre);
  }
  return summary;
}

}  // namespace blaswatch
