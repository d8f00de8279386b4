#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/change/series.h"

namespace blaswatch::change {

// The series of one library, GPU model, timer and track, judged run by run in order of date. The
// work for a run does not grow with the runs before it. To put in or take out an earlier run, go
// back to a copy saved before it and add the runs again.
class History {
 public:
  void add(const RunFacts& run, std::span<const Observation> observations);
  [[nodiscard]] const std::map<std::int64_t, Series>& series() const { return series_; }

  [[nodiscard]] std::string save() const;
  // Empty for what another release saved: the runs must then be added again.
  static std::optional<History> load(std::string_view saved);

 private:
  double guess_noise(std::vector<double> residuals, size_t rebuilt);

  std::map<std::int64_t, Series> series_;
  SharedSpikes spikes_;
  double last_guess_ = kBlindFirstGuess;  // from a run that was of the same build as the one before
};

}  // namespace blaswatch::change
