#pragma once

#include <span>
#include <string_view>

#include "analysis/compare.h"
#include "analysis/pairing.h"
#include "analysis/summary.h"

// The statistics, as docs/method.md states them. Changes and errors are logarithms of ratios.
namespace blaswatch {

// How much a case's time differs between two cards of one model, beyond its rounds' noise. On two
// H100s the median is 0.5% and the 99th percentile 5%; this is set by that tail.
inline constexpr double kCardNoise = 0.015;

inline constexpr double kAssumedNoise = rules_of(Metric::time).assumed_noise;

// Of calling anything slower in a comparison where nothing is; and as much for faster.
inline constexpr double kFalseAlarmChance = 0.005;

inline constexpr std::string_view kOtherHost =
    "the host changed along with the software; measure both on one";

// A case that has a time on both sides.
struct Timing {
  CasePair pair;
  Metric metric = Metric::time;
  Estimate base;
  Estimate next;
  double change = 0;
  double threshold = 0;

  // From estimate_errors().
  std::optional<RoundPairs> pairs;
  double error = 0;       // the standard error of `change`
  double wary_error = 0;  // with what rounds cannot show, such as another card: for alarms
  int freedom = 0;        // the errors' degrees of freedom

  // From judge_timings().
  CaseVerdict verdict = CaseVerdict::unsure;
  double margin = 0;       // the interval is change ± margin
  std::string_view doubt;  // why it is unsure
};

void estimate_errors(std::span<Timing> timings, const CompareOptions& options);
void judge_timings(std::span<Timing> timings);

// As ratios.
Interval interval_around(double change, double margin);

// The t that Student's distribution exceeds with this chance.
double student_quantile(int freedom, double chance);

}  // namespace blaswatch
