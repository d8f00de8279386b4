#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/cause.h"
#include "analysis/kernel.h"
#include "analysis/metric.h"
#include "analysis/naive.h"
#include "analysis/summary.h"
#include "analysis/sustained.h"
#include "analysis/verdict.h"

// What a comparison says. Its JSON has the same names, with "new" for `next` and "case" for a
// case's `name`, and leaves out what is empty. A ratio is new time over base time.
namespace blaswatch {

using Interval = std::array<double, 2>;

// One side of a case. In JSON the summary's fields stand directly in it.
struct CaseSide {
  std::string run;  // its id
  std::optional<Summary> summary;
  std::string failure;  // "wrong: ..."
  std::shared_ptr<const Kernels> kernels;
  std::optional<double> peak_share;  // between GPU models: of the FLOPS or bandwidth that bounds it
  std::optional<Sustained> sustained;
  std::optional<Naive> naive;

  [[nodiscard]] std::string_view failure_kind() const {
    return std::string_view(failure).substr(0, failure.find(':'));
  }
  [[nodiscard]] bool is_wrong() const { return failure_kind() == "wrong"; }
  [[nodiscard]] bool loses_to_naive() const { return naive && naive->library_loses; }
};

CaseSide side_of(const Result& result, std::string run = "");

// Of a case, in a metric that does not decide.
struct MetricChange {
  CaseVerdict verdict = CaseVerdict::unsure;  // slower, unsure, same or faster
  double ratio = 1;
  Interval interval{};
};

struct CaseComparison {
  std::string name;
  CaseVerdict verdict = CaseVerdict::missing;
  std::optional<double> ratio;
  std::optional<Interval> interval;
  std::optional<Cause> cause;         // if broken, slower, fixed or faster
  std::string detail;                 // one line: what changed, or why it is unsure or missing
  std::optional<std::int64_t> calls;  // in the workload
  std::optional<CaseSide> base;
  std::optional<CaseSide> next;
  ByMetric<MetricChange> others;  // in JSON, each under its metric's name
  bool in_place = false;          // it has `alias:`, so it is in no count, total or finding
};

// The cases that are one problem, or one gain.
struct Finding {
  CaseVerdict verdict = CaseVerdict::slower;  // broken, slower, failing (wrong), fixed or faster
  Cause cause = Cause::unknown;
  std::string title;               // "12 csymm cases are up to 4.55x slower"
  std::string detail;              // that of its worst case
  std::optional<double> ratio;     // the geometric mean
  std::vector<std::string> cases;  // the most changed first
};

using VerdictCounts =
    std::array<size_t, kCaseVerdictNames.size()>;  // in JSON, by the verdict's name

// A metric that does not decide, over the cases that work and have it on both sides.
struct MetricComparison {
  Verdict verdict = Verdict::unknown;  // as it would be if this one decided
  std::string summary;                 // one sentence
  std::optional<double> ratio;
  double threshold = 0;
  VerdictCounts counts{};
  std::vector<Finding> findings;
};

struct RunUsed {
  std::string id;
  std::string date;
  size_t cases = 0;  // how many it gave
  Context context;
};

struct Side {
  std::string label;  // "cuBLAS 12.8.4.1 (CUDA 12.8.1)"
  std::vector<RunUsed> runs;
};

struct Coverage {
  size_t cases = 0;     // of the base, or of the workload
  size_t measured = 0;  // on both sides
  double share = 0;     // neither missing nor unsure; with a workload, of its estimated time
};

// Time in the library alone, over the calls measured on both sides.
struct WorkloadTotal {
  double base_us = 0;
  double next_us = 0;
  std::optional<Interval> interval;  // of the comparison's ratio
};

// Between GPU models: the cases of one class, such as "memory-bound" or "f16".
struct ClassComparison {
  std::string name;
  size_t cases = 0;
  double ratio = 1;
  std::optional<double> peak_ratio;       // what the two datasheets predict
  std::optional<double> base_peak_share;  // the median
  std::optional<double> next_peak_share;
};

struct Comparison {
  Verdict verdict = Verdict::unknown;
  std::string summary;           // the answer in one sentence
  std::string gpu;               // the model, if both sides have the same one
  bool is_preview = false;       // among several: it is shown, and does not decide their verdict
  Metric metric = Metric::time;  // what the verdicts, ratios and totals go by
  std::optional<double> ratio;
  double threshold = 0;
  VerdictCounts counts{};
  Coverage coverage;
  std::optional<WorkloadTotal> workload;
  Side base;
  Side next;
  std::vector<ContextChange> changes;
  std::vector<std::string> notes;  // what else a reader must know, a sentence each
  std::vector<Finding> findings;   // worst first
  std::vector<ClassComparison> classes;
  ByMetric<MetricComparison> others;  // in JSON, each under its metric's name
  std::vector<CaseComparison> cases;  // worst first, and those in place last

  [[nodiscard]] size_t count(CaseVerdict of) const { return counts.at(static_cast<size_t>(of)); }
  void limit_cases(std::optional<size_t> limit) {
    cases.resize(std::min(cases.size(), limit.value_or(cases.size())));
  }
};

// The first with the worst verdict, previews aside unless all are. There must be one.
inline const Comparison& worst_of(std::span<const Comparison> comparisons) {
  return *std::ranges::min_element(comparisons, {}, [](const Comparison& comparison) {
    return std::pair(comparison.is_preview, comparison.verdict);
  });
}

}  // namespace blaswatch
