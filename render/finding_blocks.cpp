#include "render/finding_blocks.h"

#include <algorithm>
#include <ranges>

#include "analysis/conclusion.h"
#include "analysis/wording.h"
#include "core/sparse/solver_case.h"
#include "render/cells.h"
#include "render/tables.h"

namespace blaswatch {
namespace {

using Kind = Block::Kind;

constexpr size_t kMostProblemsInFull = 10;
constexpr size_t kMostOtherFindings = 5;
constexpr size_t kMostCasesOfFinding = 5;

std::string title_of(const Finding& finding) {
  return finding.verdict == CaseVerdict::failing
             ? finding.title
             : fmt::format("{} (cause: {})", finding.title, name_of(finding.cause));
}

bool is_gain(const Finding& finding) {
  return finding.verdict == CaseVerdict::fixed || finding.verdict == CaseVerdict::faster;
}

// None, if the request limited the cases.
CaseList worst_cases_of(const Finding& finding, const Comparison& whole) {
  CaseList worst;
  for (const std::string& name : finding.cases | std::views::take(kMostCasesOfFinding)) {
    if (const auto found = std::ranges::find(whole.cases, name, &CaseComparison::name);
        found != whole.cases.end()) {
      worst.push_back(&*found);
    }
  }
  return worst;
}

void add_problem(Page& page, const Finding& finding, const Comparison& whole, Metric metric) {
  const bool decides = metric == whole.metric && finding.verdict != CaseVerdict::failing;
  add_lines(page, Kind::heading, {title_of(finding)}, decides ? Tone::bad : Tone::doubtful);
  add_lines(page, Kind::sentences, {finding.detail});
  const CaseList worst = worst_cases_of(finding, whole);
  if (worst.empty()) {
    return;
  }
  if (metric == Metric::time) {
    add_lines(page, Kind::code, kernels_of_case(*worst.front()));
  }
  if (whole.cases.size() > kMostCasesInOneTable || metric != whole.metric) {
    page.blocks.push_back(table_of_cases(worst, whole, metric));
    if (const size_t rest = finding.cases.size() - worst.size(); rest > 0) {
      add_lines(page, Kind::sentences, {fmt::format("and {} more", rest)});
    }
  }
}

void add_briefly(Page& page, std::string heading, Tone tone,
                 const std::vector<const Finding*>& findings) {
  std::vector<std::string> lines;
  for (const Finding* finding : findings) {
    if (lines.size() == kMostOtherFindings) {
      lines.push_back("and " + count_of(findings.size() - lines.size(), "more finding"));
      break;
    }
    lines.push_back(title_of(*finding) +
                    (finding->verdict == CaseVerdict::fixed ? ": " + finding->detail : ""));
  }
  add_lines(page, Kind::heading, {lines.empty() ? "" : std::move(heading)}, tone);
  add_lines(page, Kind::sentences, lines);
}

void add_all(Page& page, const std::vector<Finding>& findings, const Comparison& whole,
             Metric metric) {
  std::vector<const Finding*> gains;
  std::vector<const Finding*> other_problems;
  size_t in_full = 0;
  for (const Finding& finding : findings) {
    if (is_gain(finding)) {
      gains.push_back(&finding);
    } else if (++in_full > kMostProblemsInFull) {
      other_problems.push_back(&finding);
    } else {
      add_problem(page, finding, whole, metric);
    }
  }
  add_briefly(page, "Other problems" + in_metric(metric), Tone::bad, other_problems);
  add_briefly(page, "Gains" + in_metric(metric), Tone::good, gains);
}

// A wrong result is a finding, and what a GPU lacks is no news. The rest would go unmentioned.
void add_old_failures(Page& page, const Comparison& comparison) {
  std::vector<std::string> lines;
  size_t all = 0;
  for (const CaseComparison& compared : comparison.cases) {
    const auto& next = compared.next;
    if (compared.verdict == CaseVerdict::failing && !compared.in_place && next &&
        !next->is_wrong() &&
        (next->failure_kind() != "unsupported" || is_solver_name(compared.name)) &&
        ++all <= kMostCasesOfFinding) {
      lines.push_back(fmt::format("{}: {}", compared.name, compared.detail));
    }
  }
  if (all > 0) {
    lines.push_back(all > lines.size() ? fmt::format("and {} more", all - lines.size()) : "");
    add_lines(page, Kind::heading,
              {is_against_history(comparison) ? "Failing" : "Failing on both sides"},
              Tone::doubtful);
    add_lines(page, Kind::sentences, lines);
  }
}

}  // namespace

void add_findings(Page& page, const Comparison& comparison) {
  add_all(page, comparison.findings, comparison, comparison.metric);
  add_old_failures(page, comparison);
  for (const Metric metric : kMetrics) {
    if (const auto& other = comparison.others[metric]) {
      add_all(page, other->findings, comparison, metric);
    }
  }
}

}  // namespace blaswatch
