#include "cli/answer.h"

#include <algorithm>
#include <vector>

#include "analysis/report_verdict.h"

namespace blaswatch::cli {

Verdict print_reports(std::span<const Report> reports, const CompareOptions& options,
                      Format format) {
  const bool colour = wants_colour(stdout);
  if (reports.size() == 1) {
    fmt::print("{}", render(reports.front(), format, colour));
    return verdict_of(reports.front());
  }
  std::vector<Comparison> comparisons;
  for (const Report& next : reports.subspan(1)) {
    comparisons.push_back(compare(reports.front(), next, options));
  }
  fmt::print("{}", comparisons.size() == 1 ? render(comparisons.front(), format, colour)
                                           : render(comparisons, format, colour));
  // Whoever runs nothing but such cases asks for their map, and not for a verdict.
  const bool all_in_place =
      std::ranges::all_of(reports.front().results, is_in_place, &Result::name);
  return all_in_place ? verdict_of(reports.front()) : worst_of(comparisons).verdict;
}

}  // namespace blaswatch::cli
