#include "analysis/other_metrics.h"

#include <algorithm>
#include <cmath>

#include "analysis/conclusion.h"
#include "analysis/findings.h"
#include "analysis/wording.h"
#include "analysis/workload_wording.h"

namespace blaswatch {
namespace {

bool has(const Sighting& seen, Metric metric) {
  if (seen.result == nullptr || seen.result->failure) {
    return false;
  }
  if (metric == Metric::host_time && !times_host_apart(seen.run->context)) {
    return false;
  }
  return std::ranges::any_of(seen.result->rounds,
                             [&](const Round& round) { return time_in(round, metric) > 0; });
}

std::string summary_of(const Judgement& judgement, const MetricComparison& whole, Metric metric) {
  const std::string title = capitalized(rules_of(metric).title);
  const auto count = [&](CaseVerdict verdict) {
    return whole.counts.at(static_cast<size_t>(verdict));
  };
  if (std::ranges::all_of(judgement.timings,
                          [](const Timing& timing) { return timing.doubt == kOtherHost; })) {
    return fmt::format("{} is not judged: {}.", title, kOtherHost);
  }
  const std::string unsure = counts_in_brackets({{count(CaseVerdict::unsure), "unsure"}});
  if (judgement.workload) {
    return fmt::format("{} in your job's calls {}{}.", title, movement(whole.ratio.value_or(1)),
                       unsure);
  }
  if (whole.verdict == Verdict::unknown) {
    return fmt::format("{} is too noisy to judge in {} of {}; overall {}.", title,
                       count(CaseVerdict::unsure), count_of(judgement.cases.size(), "case"),
                       format_ratio(whole.ratio.value_or(1)));
  }
  const size_t slower = count(CaseVerdict::slower);
  // Else a large rise of short times would read as a contradiction.
  const MetricRules& rules = rules_of(metric);
  const bool is_under_floor =
      slower == 0 && whole.ratio > 1 + whole.threshold && rules.floor_us > 0;
  return fmt::format(
      "{} is up{} in {} of {}{}{}; overall {}.", title,
      is_under_floor ? fmt::format(" by over {:g} us", rules.floor_us) : "", some_or_none(slower),
      count_of(judgement.cases.size(), "case"),
      slower > 0 ? ", by up to " + format_factor(std::exp(judgement.cases.front().timing->change))
                 : "",
      unsure, format_ratio(whole.ratio.value_or(1)));
}

MetricComparison explain_metric(const Judgement& judgement, const CompareOptions& options,
                                std::span<CaseComparison> cases) {
  MetricComparison whole{.verdict = judgement.verdict,
                         .ratio = judgement.ratio,
                         .threshold = options.threshold,
                         .counts = judgement.counts};
  for (const JudgedCase& judged : judgement.cases) {
    if (const Timing* const timing = judged.timing) {
      cases[judged.place].others[options.metric] = {
          .verdict = judged.verdict,
          .ratio = std::exp(timing->change),
          .interval = interval_around(timing->change, timing->margin)};
    }
  }
  // Only a case that changed is in a finding.
  std::vector<CaseComparison> changed;
  changed.reserve(judgement.cases.size());  // so that pointers to them last
  Causes causes(judgement);
  Findings findings(options.metric);
  for (const JudgedCase& judged : judgement.cases) {
    if (judged.verdict == CaseVerdict::slower || judged.verdict == CaseVerdict::faster) {
      const Explanation found = causes.of(judged);
      changed.push_back({.name = std::string(judged.pair.name),
                         .verdict = judged.verdict,
                         .ratio = std::exp(judged.timing->change),
                         .cause = found.cause,
                         .detail = found.detail});
      findings.add(changed.back(), found.group);
    }
  }
  whole.findings = findings.list();
  whole.summary = summary_of(judgement, whole, options.metric);
  return whole;
}

}  // namespace

void add_other_metrics(Comparison& comparison, const Judgement& judgement,
                       const CompareOptions& options) {
  for (const Metric metric : kMetrics) {
    if (metric == options.metric) {
      continue;
    }
    std::vector<JudgedCase> cases;
    for (const size_t place : judgement.as_stored) {
      const JudgedCase& judged = judgement.cases[place];
      if (has(judged.pair.base, metric) && has(judged.pair.next, metric)) {
        cases.push_back({.pair = judged.pair, .calls = judged.calls, .place = place});
      }
    }
    if (!cases.empty()) {
      const CompareOptions own{.metric = metric, .threshold = rules_of(metric).threshold};
      comparison.others[metric] =
          explain_metric(judge_cases(std::move(cases), {}, own), own, comparison.cases);
    }
  }
}

}  // namespace blaswatch
