#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/metric.h"
#include "server/store/db.h"

namespace blaswatch {

// The thresholds that users have set by pattern, as they were when this was made.
class Thresholds {
 public:
  struct Rule {
    std::string pattern;  // as in the shell, in any letter case; * takes slashes too
    double threshold = 0;
  };

  explicit Thresholds(Db& db);

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }  // longest first
  // That of the longest pattern that matches.
  std::optional<double> operator()(std::string_view name) const;
  // The same, or else the default.
  [[nodiscard]] double of_case(Db& db, Id case_id) const;

 private:
  std::vector<Rule> rules_;
};

// A case's threshold is one of `time`. The noisier metrics have their own, unless that is lower.
inline double threshold_in(Metric metric, double of_time) {
  return metric == Metric::time ? of_time : std::max(of_time, rules_of(metric).threshold);
}

void set_threshold(Db& db, std::string_view pattern, double threshold);  // throws Error
bool remove_threshold(Db& db, std::string_view pattern);

}  // namespace blaswatch
