#include "collector/doubt.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/report_verdict.h"
#include "analysis/summary.h"

namespace blaswatch {
namespace {

// Two runs that each know a time to 0.4% agree within 1% nine times in ten, but four rounds often
// look steadier than they are.
constexpr double kSteadyError = 0.0025;
constexpr int kMostRoundsForSteadiness = 8;
constexpr int kMostRoundsUnderLoad = 12;

// Longer calls are noisy only on a busy machine, where more rounds cost much and mend little.
constexpr double kLongestUnsteadyUs = 1000;

// Judged over all libraries, since each one's few rounds show its noise only roughly.
std::set<std::string> unsteady_cases(std::span<const Report> reports) {
  std::map<std::string_view, double> variances;
  for (const Report& report : reports) {
    for (const Result& result : report.results) {
      const auto summary = summarize(result);
      if (summary && summary->rounds < kMostRoundsForSteadiness &&
          summary->time_us < kLongestUnsteadyUs && !is_in_place(result.name)) {
        variances[result.name] += std::pow(summary->noise.value_or(0), 2) / summary->rounds;
      }
    }
  }
  std::set<std::string> unsteady;
  for (const auto& [name, variance] : variances) {
    if (std::sqrt(variance / static_cast<double>(reports.size())) > kSteadyError) {
      unsteady.emplace(name);
    }
  }
  return unsteady;
}

// Each case's time in its latest rounds alone, for cases that have had further rounds.
std::map<std::string_view, double> fresh_times(const Report& report, Metric metric) {
  std::map<std::string_view, double> times;
  for (const Result& result : report.results) {
    if (result.rounds.size() >= kFirstRounds + kFurtherRounds) {
      const Result fresh{.rounds = {result.rounds.end() - kFurtherRounds, result.rounds.end()}};
      times[result.name] = estimate_of(fresh, metric).value_or(Estimate{}).us;
    }
  }
  return times;
}

bool is_worth_settling(const CaseComparison& judged, double slower) {
  const bool is_unproven = judged.verdict == CaseVerdict::unsure && judged.ratio > slower;
  const auto has_had_enough = [&](const std::optional<CaseSide>& side) {
    if (!side || !side->summary) {
      return false;
    }
    if (!side->sustained) {
      return side->summary->rounds >= kMostRoundsForPrecision && !is_unproven;
    }
    // Rounds under load take seconds each, and more of them do not tell a hot card from a slow
    // library.
    return side->summary->rounds >= kMostRoundsUnderLoad ||
           (side->sustained->is_throttled() && judged.verdict != CaseVerdict::slower);
  };
  return !judged.in_place && !has_had_enough(judged.base) && !has_had_enough(judged.next);
}

void add_unsettled(const Report& base, const Report& next, const CompareOptions& judging,
                   std::set<std::string>& doubtful) {
  const double slower = 1 + judging.threshold;
  const auto fresh_base = fresh_times(base, judging.metric);
  const auto fresh_next = fresh_times(next, judging.metric);
  for (const CaseComparison& judged : compare(base, next, judging).cases) {
    if (!judged.interval || !is_worth_settling(judged, slower)) {
      continue;
    }
    const auto straddles = [&](double ratio) {
      return judged.interval->front() < ratio && ratio < judged.interval->back();
    };
    const bool has_fresh = fresh_base.contains(judged.name) && fresh_next.contains(judged.name);
    const double fresh = has_fresh ? fresh_next.at(judged.name) / fresh_base.at(judged.name) : 1;
    if (judged.verdict == CaseVerdict::unsure || straddles(slower) ||
        (judged.verdict == CaseVerdict::slower && fresh <= slower) ||
        (judged.verdict == CaseVerdict::faster && !has_fresh)) {
      doubtful.insert(judged.name);
    }
  }
}

}  // namespace

std::set<std::string> cases_in_doubt(std::span<const Report> reports, CompareOptions judging) {
  judging.limit.reset();
  std::set<std::string> doubtful = unsteady_cases(reports);
  for (const Report& next : reports.subspan(1)) {
    add_unsettled(reports.front(), next, judging, doubtful);
  }
  return doubtful;
}

}  // namespace blaswatch
