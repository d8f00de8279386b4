#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/json_walk.h"
#include "core/report.h"

namespace blaswatch {

// One element of Google Benchmark's "benchmarks", as the file has it.
struct BenchmarkRow {
  std::string name;
  std::string run_name;
  std::string run_type;  // files from before 2019 have none
  std::string aggregate_name;
  std::string time_unit = "ns";
  std::string label;
  std::string message;
  std::optional<double> real_time;  // 0 for NaN
  std::optional<double> cpu_time;
  std::optional<double> iterations;
  std::optional<double> repetitions;
  bool failed = false;
  bool skipped = false;
  bool is_complexity = false;  // a fit of the other rows: BigO or RMS
  Counters counters;

  void set(std::string_view field, const JsonScalar& value);

  [[nodiscard]] std::optional<Failure> failure() const;
  // Takes the counters. A time that is no measurement (negative, or not finite) becomes 0.
  Round take_round();
};

// A name without what Google Benchmark adds to it, such as /iterations:100/manual_time.
std::string strip_run_options(std::string_view name);

}  // namespace blaswatch
