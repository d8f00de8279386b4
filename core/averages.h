#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace blaswatch {

// `values` must not be empty.
inline double median(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) / 2);
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle
                                : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

inline std::optional<double> geometric_mean(const std::vector<double>& values) {
  if (values.empty()) {
    return std::nullopt;
  }
  double sum = 0;
  for (const double value : values) {
    sum += std::log(value);
  }
  return std::exp(sum / static_cast<double>(values.size()));
}

// Times the median absolute deviation, this estimates a normal standard deviation.
inline constexpr double kDeviationsPerMad = 1.4826;

}  // namespace blaswatch
