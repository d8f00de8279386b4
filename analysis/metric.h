#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace blaswatch {

// What of a call is timed.
enum class Metric : std::uint8_t { time, host_time, first_call };

inline constexpr std::array kMetrics{Metric::time, Metric::host_time, Metric::first_call};

// How a metric is judged. docs/method.md says where the numbers come from.
struct MetricRules {
  std::string_view name;
  std::string_view title;  // in a sentence
  double threshold;        // by default
  double floor_us;         // a smaller change never counts
  double assumed_noise;    // of a round, where nothing shows it
  double drift;            // of a host between two sessions, which their rounds cannot show
};

inline constexpr std::array<MetricRules, kMetrics.size()> kMetricRules{{
    {"time", "time", 0.05, 0, 0.03, 0},
    {"host_time", "host time", 0.2, 2, 0.1, 0.03},
    {"first_call", "first-call time", 0.25, 5000, 0.15, 0.05},
}};

constexpr const MetricRules& rules_of(Metric metric) {
  return kMetricRules.at(static_cast<size_t>(metric));
}
constexpr std::string_view name_of(Metric metric) { return rules_of(metric).name; }

Metric parse_metric(std::string_view text);  // throws Error

// Something for each metric that has it.
template <typename T>
struct ByMetric {
  std::array<std::optional<T>, kMetrics.size()> all;

  std::optional<T>& operator[](Metric metric) { return all.at(static_cast<size_t>(metric)); }
  const std::optional<T>& operator[](Metric metric) const {
    return all.at(static_cast<size_t>(metric));
  }
};

}  // namespace blaswatch
