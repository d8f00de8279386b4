#include "bench/settling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "bench/probe/samples.h"

namespace blaswatch::bench {
namespace {

constexpr const char* kTimeUs = "time_us";
// By how much each may still drift from one window to the next.
constexpr std::array<std::pair<const char*, double>, 3> kSteady{
    {{kTimeUs, 0.01}, {counter::kSmMhz, 0.01}, {counter::kPowerW, 0.03}}};

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// Of the median. A throttled clock never stands still, but hunts around its level.
double standard_error(std::vector<double> values) {
  const double centre = median(values);
  for (double& value : values) {
    value = std::abs(value - centre);
  }
  return 1.25 * kDeviationsPerMad * median(values) / std::sqrt(values.size());
}

}  // namespace

void Settling::add(double seconds, double time_us, Counters state) {
  state[kTimeUs] = time_us;
  readings_.push_back({seconds, std::move(state)});
}

Settling::Window Settling::window(int before_last) const {
  Window window;
  for (const auto& [seconds, values] : readings_) {
    if (static_cast<int>((readings_.back().seconds - seconds) / kWindowSeconds) == before_last) {
      for (const auto& [name, value] : values) {
        window[name].push_back(value);
      }
    }
  }
  return window;
}

bool Settling::has_settled() const {
  if (readings_.empty() || readings_.back().seconds < 2 * kWindowSeconds) {
    return false;
  }
  Window last = window(0);
  Window before = window(1);
  return std::ranges::all_of(kSteady, [&](const auto& steady) {
    const std::vector<double>& now = last[steady.first];
    const std::vector<double>& then = before[steady.first];
    if (now.empty() || then.empty()) {
      return now.empty() && then.empty();
    }
    // The earlier window's scatter may be the very change that has to end.
    return std::abs(median(now) - median(then)) <=
           std::max(steady.second * median(now), 2 * standard_error(now));
  });
}

Round Settling::round() const {
  Round round;
  for (const auto& [name, values] : window(0)) {
    if (name == kTimeUs) {
      round.time_us = probe::rounded_median(values);
      round.samples = std::ssize(values);
    } else if (name == counter::kPowerThrottled || name == counter::kHeatThrottled) {
      round.counters[name] = std::round(100 * mean(values)) / 100;
    } else {
      round.counters[name] = std::round(median(values));
    }
  }
  if (has_settled()) {
    round.counters[counter::kSettledAfterS] =
        std::round(10 * (readings_.back().seconds - kWindowSeconds)) / 10;
  }
  return round;
}

}  // namespace blaswatch::bench
