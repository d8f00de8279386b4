#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/compare.h"
#include "core/report.h"

namespace blaswatch {

namespace exec {
class BenchmarkProgram;
}

struct MeasurementPlan {
  std::vector<std::string> cases;      // canonical, each once
  std::vector<std::string> libraries;  // as `blaswatch-bench --lib` takes them
  int device = 0;
  int devices_at_once = 1;  // measured by this job, which share the host's memory
  // Exactly so many; else as many as each case needs. With 0, results are only checked, and only
  // failures reported.
  std::optional<int> rounds;
  std::optional<double> timeout_s;  // for one case; else it grows with the case
  bool naive = false;               // time a plain kernel beside each case
  bool first_call = false;          // time each case's first call too, in processes of its own
  std::string workload;             // its text, where the one case is a sequence that replays it
  CompareOptions judging;           // how each library will be compared with the first
  // A user's own, whose benchmarks the cases then are. The library "" is the one that it links.
  std::shared_ptr<const exec::BenchmarkProgram> program;
};

struct Measurement {
  std::vector<Report> reports;  // one for each library, all of one session
  // Why it ended early, if it did. The reports then hold what was measured.
  bool interrupted = false;
  std::string error;

  [[nodiscard]] bool ended_early() const { return interrupted || !error.empty(); }
};

// Throws an Error, or Interrupted, if it ends early with nothing measured.
Measurement measure(const MeasurementPlan& plan);

}  // namespace blaswatch
