#include "cli/answer.h"

#include "analysis/report_verdict.h"

namespace blaswatch::cli {

void print_comparisons(std::span<const Comparison> comparisons, Format format) {
  const bool colour = wants_colour(stdout);
  fmt::print("{}", comparisons.size() == 1 ? render(comparisons.front(), format, colour)
                                           : render(comparisons, format, colour));
}

Verdict print_reports(std::span<const Report> reports, const CompareOptions& options,
                      Format format) {
  const auto comparisons = compare_with_first(reports, options);
  if (comparisons.empty()) {
    fmt::print("{}", render(reports.front(), format, wants_colour(stdout)));
  } else {
    print_comparisons(comparisons, format);
  }
  return verdict_of(reports.front(), comparisons);
}

}  // namespace blaswatch::cli
