#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/metric.h"
#include "core/report.h"

namespace blaswatch {

// A result's rounds in a few numbers.
struct Summary {
  double time_us = 0;  // the centre, which a stray round does not move
  double host_us = 0;
  int rounds = 0;
  // The standard deviation from round to round, as a share of the time. One round has none.
  std::optional<double> noise;
  std::optional<double> gflops;
  std::optional<double> sm_mhz;
  std::optional<double> first_call_us;
};

// Empty for a result without a plausible time.
std::optional<Summary> summarize(const Result& result);

// One of a result's times, over the rounds that have it. Its fields are as in a Summary.
struct Estimate {
  double us = 0;
  int rounds = 0;
  std::optional<double> noise;
};

// Under any other timer than CUPTI's, the host's time is the call's whole time over again.
inline bool times_host_apart(const Context& context) {
  return value_of(context, key::kTimer).starts_with("cupti");
}

double time_in(const Round& round, Metric metric);  // not positive if it has none
std::optional<double> time_in(const Summary& summary, Metric metric);

std::optional<Estimate> estimate_of(const Result& result, Metric metric);
std::optional<Estimate> estimate_of_counter(const Result& result, std::string_view name);

// Two results whose rounds were taken side by side, each with its like on the other side.
struct RoundPairs {
  int count = 0;
  int slower = 0;  // pairs whose second round took longer
  int faster = 0;
  // The standard error of the change between the centres. What both rounds of a pair met, such as a
  // high clock or a slow kind of process, cancels.
  double error = 0;
  int freedom = 0;
};

// Empty unless both have a time in each of equally many rounds, and enough of them.
std::optional<RoundPairs> pair_rounds(const Result& base, const Result& next, Metric metric);

// The times that estimate_of() goes by, in rising order.
std::vector<double> round_times(const Result& result, Metric metric = Metric::time);

// Of any counter that cannot be negative, over the rounds that have it.
std::optional<double> centre_of_counter(const Result& result, std::string_view name);

// Whether something went wrong, rather than that the library or the GPU cannot take the call.
constexpr bool is_fault(const Failure& failure) {
  return failure.kind != Failure::Kind::unsupported && failure.kind != Failure::Kind::out_of_memory;
}

}  // namespace blaswatch
