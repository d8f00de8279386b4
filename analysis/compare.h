#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/run.h"
#include "analysis/selector.h"
#include "core/suite.h"

namespace blaswatch {

inline constexpr double kDefaultThreshold = rules_of(Metric::time).threshold;

struct CompareOptions {
  Metric metric = Metric::time;          // the one that decides; the others are judged beside it
  double threshold = kDefaultThreshold;  // of that metric: by default, rules_of(metric).threshold
  // A case's own threshold, if it has one.
  std::function<std::optional<double>(std::string_view name)> threshold_of;
  // Judges these cases alone, by the time spent in them.
  std::optional<Suite> workload;
  // From history: the standard deviation of a case's time from one run like `base` to the next, as
  // a share of that time. Asked only for cases that seem to have changed.
  std::function<std::optional<double>(const RunHead& base, std::string_view name)> run_noise_of;
  std::optional<size_t> limit;  // on the cases listed; all are judged
  // Gives what `judge` gives, perhaps from memory: the verdict on a move that is only being tried.
  std::function<Verdict(const RunHeads& base, const RunHeads& next,
                        const std::function<Verdict()>& judge)>
      recall_verdict;
};

// Reads "5%" or "0.05". Throws Error.
double parse_threshold(std::string_view text);

// Both throw an Error if the sides share no timer. A selector that matches no run gives `unknown`.
Comparison compare(const Report& base, const Report& next, const CompareOptions& options = {});
Comparison compare(const Archive& archive, const Selector& base, const Selector& next,
                   const CompareOptions& options = {});

// Each side is one run in parts, such as its shards. Neither may be empty.
Comparison compare_parts(std::span<const Report> base, std::span<const Report> next,
                         const CompareOptions& options = {});

// Runs that were measured side by side: each but the first, against the first.
std::vector<Comparison> compare_with_first(std::span<const Report> reports,
                                           const CompareOptions& options);

}  // namespace blaswatch
