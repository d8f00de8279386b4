#pragma once

#include <chrono>
#include <cmath>
#include <vector>

#include "core/averages.h"

namespace blaswatch::probe {

template <typename Work>
double host_time_us(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
  return taken.count();
}

// To a thousandth, which for microseconds is finer than any of the timers.
inline double rounded_median(std::vector<double> values) {
  return std::round(median(std::move(values)) * 1000) / 1000;
}

}  // namespace blaswatch::probe
