#include "analysis/summary.h"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <numeric>

#include "core/averages.h"

namespace blaswatch {
namespace {

// From a femtosecond to 30 years: wider than any measurement, and ratios and squares stay finite.
bool is_time(double value) { return value >= 1e-9 && value <= 1e15; }

bool is_amount(double value) { return value >= 0 && value <= 1e15; }

// What `read` gives for each round, where it `fits`, in rising order.
std::vector<double> sorted_values(const Result& result, auto read, bool (*fits)(double) = is_time) {
  std::vector<double> values;
  for (const Round& round : result.rounds) {
    if (const double value = read(round); fits(value)) {
      values.reserve(result.rounds.size());
      values.push_back(value);
    }
  }
  std::ranges::sort(values);
  return values;
}

auto reading(std::string_view name) {
  return [name](const Round& round) {
    const auto found = round.counters.find(name);
    return found == round.counters.end() ? -1 : found->second;
  };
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

std::optional<Estimate> estimate_from(std::vector<double> sorted) {
  const auto centre = centre_of(sorted);
  if (!centre) {
    return std::nullopt;
  }
  Estimate estimate{.us = *centre, .rounds = static_cast<int>(sorted.size())};
  if (estimate.rounds > 1) {
    estimate.noise = noise_of(std::move(sorted), *centre);
  }
  return estimate;
}

// The logarithms of the rounds' times in their order, each held within those that the centre keeps.
std::vector<double> held_logarithms(const Result& result, Metric metric) {
  const auto sorted = round_times(result, metric);
  std::vector<double> logarithms;
  if (sorted.size() == result.rounds.size()) {
    const auto cut = trimmed_of(sorted);
    for (const Round& round : result.rounds) {
      logarithms.push_back(
          std::log(std::clamp(time_in(round, metric), sorted.begin()[cut], sorted.rbegin()[cut])));
    }
  }
  return logarithms;
}

}  // namespace

double time_in(const Round& round, Metric metric) {
  if (metric == Metric::first_call) {
    return reading(counter::kFirstCallUs)(round);
  }
  return metric == Metric::time ? round.time_us : round.host_us;
}

std::optional<double> time_in(const Summary& summary, Metric metric) {
  if (metric == Metric::first_call) {
    return summary.first_call_us;
  }
  const double time = metric == Metric::time ? summary.time_us : summary.host_us;
  return time > 0 ? std::optional(time) : std::nullopt;
}

std::vector<double> round_times(const Result& result, Metric metric) {
  return sorted_values(result, [metric](const Round& round) { return time_in(round, metric); });
}

std::optional<Estimate> estimate_of(const Result& result, Metric metric) {
  auto estimate = estimate_from(round_times(result, metric));
  if (estimate && metric == Metric::time && result.spread && is_time(result.spread->stddev_us)) {
    estimate->rounds = std::max(2, result.spread->repetitions);
    estimate->noise = result.spread->stddev_us / estimate->us;
  }
  return estimate;
}

// Yuen's way of pairing trimmed means.
std::optional<RoundPairs> pair_rounds(const Result& base, const Result& next, Metric metric) {
  // Pairing halves the degrees of freedom, which fewer rounds cannot spare.
  constexpr size_t kFewestPairs = 8;
  const size_t count = base.rounds.size();
  if (count < kFewestPairs || next.rounds.size() != count) {
    return std::nullopt;
  }
  const auto first = held_logarithms(base, metric);
  const auto second = held_logarithms(next, metric);
  if (first.empty() || second.empty()) {
    return std::nullopt;
  }
  RoundPairs pairs{.count = static_cast<int>(count)};
  std::vector<double> changes(count);
  for (size_t at = 0; at < count; ++at) {
    changes[at] = second[at] - first[at];
    const double longer = time_in(next.rounds[at], metric) - time_in(base.rounds[at], metric);
    pairs.slower += longer > 0 ? 1 : 0;
    pairs.faster += longer < 0 ? 1 : 0;
  }
  const auto kept = pairs.count - (2 * static_cast<int>(trimmed_of(changes)));
  pairs.freedom = kept - 1;
  pairs.error =
      std::sqrt(boost::math::statistics::variance(changes) * pairs.count / kept / pairs.freedom);
  return pairs;
}

std::optional<Estimate> estimate_of_counter(const Result& result, std::string_view name) {
  return estimate_from(sorted_values(result, reading(name)));
}

std::optional<double> centre_of_counter(const Result& result, std::string_view name) {
  return centre_of(sorted_values(result, reading(name), is_amount));
}

std::optional<Summary> summarize(const Result& result) {
  const auto time = estimate_of(result, Metric::time);
  if (!time) {
    return std::nullopt;
  }
  const auto positive = [&](std::string_view name) {
    return centre_of(sorted_values(result, reading(name)));
  };
  return Summary{.time_us = time->us,
                 .host_us = centre_of(round_times(result, Metric::host_time)).value_or(0),
                 .rounds = time->rounds,
                 .noise = time->noise,
                 .gflops = positive(counter::kGflops),
                 .sm_mhz = positive(counter::kSmMhz),
                 .first_call_us = positive(counter::kFirstCallUs)};
}

}  // namespace blaswatch
