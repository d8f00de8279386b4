#include "analysis/conclusion.h"

#include <algorithm>

#include "analysis/timing.h"
#include "analysis/wording.h"
#include "analysis/workload_wording.h"

namespace blaswatch {
namespace {

std::string overall(const Comparison& comparison) {
  if (!comparison.ratio) {
    return {};
  }
  return comparison.workload ? "; " + change_of_job(comparison)
                             : fmt::format("; overall {} {}", rules_of(comparison.metric).title,
                                           format_ratio(*comparison.ratio));
}

// " (3 not measured, 12 unsure)"
std::string gaps(const Comparison& comparison) {
  return counts_in_brackets(
      {{comparison.coverage.cases - comparison.coverage.measured, "not measured"},
       {comparison.count(CaseVerdict::unsure), "unsure"},
       {comparison.count(CaseVerdict::failing), "failing on both sides"}});
}

// Of a workload: " This covers about 96% of its time (2 not measured)."
std::string share_covered(const Comparison& comparison) {
  const double share = comparison.coverage.share;
  return comparison.workload
             ? fmt::format(" This covers {} of its time in {}{}.",
                           share < 1 ? "about " + format_share(share) : "all",
                           count_of(comparison.coverage.cases, "distinct call"), gaps(comparison))
             : "";
}

bool lacks_shards(const Side& side) {
  return std::ranges::any_of(
      side.runs, [](const RunUsed& run) { return run.context.contains(kMissingShards); });
}

std::string why_unknown(const Comparison& comparison) {
  const Coverage& coverage = comparison.coverage;
  const size_t failing = comparison.count(CaseVerdict::failing);
  if (coverage.measured == 0) {
    return comparison.metric == Metric::first_call
               ? "no case has a first-call time on both sides: measure with --first-call"
               : "no case was measured on both sides";
  }
  if (std::ranges::all_of(comparison.cases,
                          [](const CaseComparison& compared) {
                            return compared.verdict != CaseVerdict::same &&
                                   (!compared.ratio || compared.detail == kOtherHost);
                          }) &&
      comparison.count(CaseVerdict::unsure) > 0) {
    return std::string(kOtherHost);
  }
  if (2 * failing > coverage.measured) {
    return fmt::format("{} of {} fail on both sides", failing, count_of(coverage.measured, "case"));
  }
  if (comparison.workload && comparison.ratio > 1 + comparison.threshold) {
    return "noise could explain the rise" + overall(comparison);
  }
  if (lacks_shards(comparison.base) || lacks_shards(comparison.next)) {
    return "a run lacks some of its shards" + gaps(comparison) + overall(comparison);
  }
  return fmt::format("{} of {} could be judged{}{}",
                     coverage.share > 0 ? "only " + format_share(coverage.share) : "none",
                     comparison.workload ? "your job's time" : "the cases", gaps(comparison),
                     overall(comparison));
}

std::string summary_of(const Comparison& comparison) {
  const size_t slower = comparison.count(CaseVerdict::slower);
  const size_t broken = comparison.count(CaseVerdict::broken);
  const std::string measured = count_of(comparison.coverage.measured, "case");
  switch (comparison.verdict) {
    case Verdict::broken:
      return fmt::format(
          "Broken: {} of {} that worked {} now wrong or failing{}{}.{}", broken, measured,
          broken == 1 ? "is" : "are",
          slower > 0 ? fmt::format(", and {} slower", count_are(slower, "case")) : "",
          comparison.workload ? overall(comparison) : "", share_covered(comparison));
    case Verdict::slower:
      if (comparison.workload) {
        return fmt::format("Slower: {}; {}.{}", change_of_job(comparison),
                           main_calls_of_job(comparison, *comparison.workload),
                           share_covered(comparison));
      }
      return fmt::format("Slower: {} of {} {} slower{}, by up to {}{}.", slower, measured,
                         slower == 1 ? "is" : "are", in_metric(comparison.metric),
                         format_factor(comparison.cases.front().ratio.value_or(1)),
                         overall(comparison));
    case Verdict::unknown:
      return fmt::format("Unknown: {}.", why_unknown(comparison));
    case Verdict::safe:
      break;
  }
  if (comparison.workload) {
    return fmt::format("Safe: nothing broke{}.{}", overall(comparison), share_covered(comparison));
  }
  return fmt::format(
      "Safe: nothing is broken or {} in {}{}{}.",
      comparison.metric == Metric::time ? "slower" : "up" + in_metric(comparison.metric),
      count_of(comparison.coverage.cases, "case"), gaps(comparison), overall(comparison));
}

void add_notes(Comparison& comparison) {
  const auto note = [&](std::string_view what, auto applies) {
    std::vector<std::string_view> names;
    for (const CaseComparison& compared : comparison.cases) {
      if (applies(compared)) {
        names.emplace_back(compared.name);
      }
    }
    if (!names.empty()) {
      comparison.notes.push_back(fmt::format("{}: {}.", what, list_some(names)));
    }
  };
  note("Failing in the new run, and not measured in the base", [](const CaseComparison& compared) {
    return compared.verdict == CaseVerdict::missing && compared.next &&
           !compared.next->failure.empty() && is_fault(Failure::parse(compared.next->failure));
  });
  note("Perhaps slower, and worth measuring again", [&](const CaseComparison& compared) {
    return compared.verdict == CaseVerdict::unsure && compared.ratio > 1 + comparison.threshold &&
           compared.detail != kOtherHost;
  });
  note("The new library loses to a plain kernel", [](const CaseComparison& compared) {
    return compared.next && compared.next->loses_to_naive();
  });
  const auto is_single = [](const std::optional<CaseSide>& side) {
    return side && side->summary && !side->summary->noise;
  };
  if (std::ranges::any_of(comparison.cases, [&](const CaseComparison& compared) {
        return compared.verdict == CaseVerdict::unsure && is_single(compared.base) &&
               is_single(compared.next);
      })) {
    comparison.notes.emplace_back(
        "One repetition shows no noise, so only large changes are certain: measure four or more.");
  }
  if (!comparison.cases.empty() && comparison.cases.front().calls) {
    add_notes_on_job(comparison);
  }
}

}  // namespace

std::string summary_of_several(const Comparison& worst, std::string_view name, std::ptrdiff_t alike,
                               size_t all, std::string_view things) {
  const auto colon = std::min(worst.summary.find(": "), worst.summary.size());
  return all == 1 ? worst.summary
                  : fmt::format("{} in {} of {} {}. {}{}", worst.summary.substr(0, colon), alike,
                                all, things, name, worst.summary.substr(colon));
}

std::string counts_in_brackets(std::initializer_list<std::pair<size_t, std::string_view>> counts) {
  std::vector<std::string> parts;
  for (const auto& [count, what] : counts) {
    if (count > 0) {
      parts.push_back(fmt::format("{} {}", count, what));
    }
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

bool is_wrong(const std::optional<CaseSide>& side) { return side && side->is_wrong(); }

bool is_against_history(const Comparison& comparison) {
  return comparison.base.runs.empty() && comparison.base.label == kHistoryLabel;
}

bool starts_history(const Comparison& comparison) {
  // A run that has new cases may also be unknown because it lacks a shard.
  return comparison.summary == kFirstRunSummary;
}

void conclude(Comparison& comparison) {
  comparison.summary = summary_of(comparison);
  for (const Metric metric : kMetrics) {
    if (const auto& other = comparison.others[metric]; other && other->verdict == Verdict::slower) {
      comparison.summary += ' ' + other->summary;
    }
  }
  add_notes(comparison);
}

}  // namespace blaswatch
