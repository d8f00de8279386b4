#include "analysis/report_verdict.h"

#include <algorithm>

#include "analysis/summary.h"
#include "core/case.h"

namespace blaswatch {

bool is_in_place(std::string_view name) {
  // Parsing is slow, and a user's own benchmark may have such a word too.
  const auto call =
      name.find("/alias:") == std::string_view::npos ? std::nullopt : try_parse_case(name);
  return call && call->alias != Alias::none;
}

Verdict verdict_of(const Report& report) {
  Verdict verdict = report.results.empty() ? Verdict::unknown : Verdict::safe;
  bool any_ran = false;
  for (const Result& result : report.results) {
    if (is_in_place(result.name)) {
      continue;
    }
    if (result.failure && is_fault(*result.failure)) {
      return Verdict::broken;
    }
    any_ran = any_ran || !result.rounds.empty();
    verdict = any_ran ? Verdict::safe : Verdict::unknown;
  }
  return verdict;
}

Verdict verdict_of(std::span<const Report> reports) {
  Verdict worst = reports.empty() ? Verdict::unknown : Verdict::safe;
  for (const Report& report : reports) {
    worst = std::min(worst, verdict_of(report));
  }
  return worst;
}

Verdict verdict_of(const Report& first, std::span<const Comparison> comparisons) {
  return std::ranges::all_of(comparisons, &Comparison::is_preview) ||
                 std::ranges::all_of(first.results, is_in_place, &Result::name)
             ? verdict_of(first)
             : worst_of(comparisons).verdict;
}

}  // namespace blaswatch
