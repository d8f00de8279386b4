#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/change/history.h"
#include "analysis/metric.h"

namespace blaswatch {

// A stream's history of each metric. Faults are in that of `time`.
struct Histories {
  std::array<change::History, kMetrics.size()> all;

  change::History& operator[](Metric metric) { return all.at(static_cast<size_t>(metric)); }
  const change::History& operator[](Metric metric) const {
    return all.at(static_cast<size_t>(metric));
  }

  [[nodiscard]] std::string save() const;
  // Empty for what another release saved.
  static std::optional<Histories> load(std::string_view saved);
};

}  // namespace blaswatch
