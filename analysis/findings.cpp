#include "analysis/findings.h"

#include <algorithm>
#include <set>

#include "analysis/conclusion.h"
#include "analysis/wording.h"
#include "core/averages.h"

namespace blaswatch {
namespace {

using Group = std::vector<const CaseComparison*>;

// "csymm/RL/257x257", "12 csymm cases" or "40 cases"
std::string subject_of(const Group& group) {
  if (group.size() == 1) {
    return group.front()->name;
  }
  std::set<std::string_view> operations;
  for (const CaseComparison* compared : group) {
    operations.insert(std::string_view(compared->name).substr(0, compared->name.find('/')));
  }
  return operations.size() == 1 ? fmt::format("{} {} cases", group.size(), *operations.begin())
                                : count_of(group.size(), "case");
}

std::string predicate_of(const Group& group, Metric metric) {
  const CaseComparison& first = *group.front();
  const bool one = group.size() == 1;
  const char* const is = one ? "is" : "are";
  if (first.verdict == CaseVerdict::fixed) {
    return fmt::format("{} fixed", is);
  }
  if (first.verdict == CaseVerdict::slower || first.verdict == CaseVerdict::faster) {
    double farthest = 1;
    for (const CaseComparison* compared : group) {
      farthest = std::max({farthest, compared->ratio.value_or(1), 1 / compared->ratio.value_or(1)});
    }
    return fmt::format("{} {}{} {}{}", is, one ? "" : "up to ", format_factor(farthest),
                       name_of(first.verdict), in_metric(metric));
  }

  if (first.verdict == CaseVerdict::failing) {
    return fmt::format("{} wrong, and did not work before either", is);
  }
  const char* const now = first.base ? "now " : "";  // an alert may have no earlier run
  return is_wrong(first.next) ? fmt::format("{} {}wrong", is, now)
                              : fmt::format("{}fail{}", now, one ? "s" : "");
}

}  // namespace

void Findings::add(const CaseComparison& compared, const std::string& group) {
  const auto [place, is_new] = places_.try_emplace({compared.verdict, group}, groups_.size());
  (is_new ? groups_.emplace_back() : groups_[place->second]).push_back(&compared);
}

std::vector<Finding> Findings::list() const {
  std::vector<Finding> findings;
  for (Group group : groups_) {
    if (group.front()->verdict == CaseVerdict::faster) {
      std::ranges::reverse(group);  // of a gain, the greatest matters
    }
    Finding finding{.verdict = group.front()->verdict,
                    .cause = group.front()->cause.value_or(Cause::unknown),
                    .title = fmt::format("{} {}", subject_of(group), predicate_of(group, metric_)),
                    .detail = group.front()->detail};
    std::vector<double> ratios;
    for (const CaseComparison* compared : group) {
      finding.cases.push_back(compared->name);
      if (compared->ratio) {
        ratios.push_back(*compared->ratio);
      }
    }
    finding.ratio = geometric_mean(ratios);
    findings.push_back(std::move(finding));
  }
  const auto gains = std::ranges::find(findings, CaseVerdict::faster, &Finding::verdict);
  std::ranges::stable_sort(gains, findings.end(), {}, &Finding::ratio);
  return findings;
}

}  // namespace blaswatch
