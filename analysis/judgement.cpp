#include "analysis/judgement.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "analysis/report_verdict.h"
#include "core/averages.h"

namespace blaswatch {
namespace {

constexpr double kLeastShareKnown = 0.9;

std::vector<JudgedCase> cases_asked_for(const Pairing& pairing, const CompareOptions& options) {
  std::vector<JudgedCase> cases;
  if (!options.workload) {
    for (const CasePair& pair : pairing.cases) {
      cases.push_back({.pair = pair});
    }
    return cases;
  }
  std::unordered_map<std::string_view, const CasePair*> by_name;
  for (const CasePair& pair : pairing.cases) {
    by_name.emplace(pair.name, &pair);
  }
  for (const SuiteEntry& entry : *options.workload) {
    const auto found = by_name.find(entry.name);
    cases.push_back({.pair = found == by_name.end() ? CasePair{.name = entry.name} : *found->second,
                     .calls = entry.calls});
  }
  return cases;
}

std::optional<Timing> timing_of(const CasePair& pair, const CompareOptions& options) {
  if (pair.base.result == nullptr || pair.next.result == nullptr) {
    return std::nullopt;
  }
  const Metric metric = options.metric;
  const auto base = estimate_of(*pair.base.result, metric);
  const auto next = estimate_of(*pair.next.result, metric);
  if (!base || !next) {
    return std::nullopt;
  }
  const auto own = options.threshold_of && metric == Metric::time ? options.threshold_of(pair.name)
                                                                  : std::nullopt;
  const double floor = rules_of(metric).floor_us / std::min(base->us, next->us);
  return Timing{.pair = pair,
                .metric = metric,
                .base = *base,
                .next = *next,
                .change = std::log(next->us / base->us),
                .threshold = std::log1p(std::max(own.value_or(options.threshold), floor))};
}

CaseVerdict verdict_of(const JudgedCase& judged) {
  const Result* const base = judged.pair.base.result;
  const Result* const next = judged.pair.next.result;
  const auto is_absent = [](const Result* result) {
    return result == nullptr || (!result->failure && result->rounds.empty());
  };
  if (is_absent(base) || is_absent(next)) {
    return CaseVerdict::missing;
  }
  if (next->failure) {
    return base->failure ? CaseVerdict::failing : CaseVerdict::broken;
  }
  if (base->failure) {
    return CaseVerdict::fixed;
  }
  return judged.timing != nullptr ? judged.timing->verdict : CaseVerdict::missing;
}

// A call is the first only once, however often a job makes it.
bool is_weighed(const JudgedCase& judged, Metric metric) {
  return judged.calls && metric != Metric::first_call;
}

// With a workload, what a case adds to its time; else the change.
double harm_of(const JudgedCase& judged) {
  if (judged.timing == nullptr) {
    return 0;
  }
  return is_weighed(judged, judged.timing->metric)
             ? static_cast<double>(judged.calls.value_or(1)) *
                   (judged.timing->next.us - judged.timing->base.us)
             : judged.timing->change;
}

void weigh_equally(Judgement& judgement) {
  size_t known = 0;
  for (const JudgedCase& judged : judgement.cases) {
    judgement.coverage.cases += judged.pair.base.result != nullptr || judged.calls ? 1 : 0;
    known +=
        judged.verdict == CaseVerdict::missing || judged.verdict == CaseVerdict::unsure ? 0 : 1;
  }
  judgement.coverage.share =
      static_cast<double>(known) / std::max(1.0, static_cast<double>(judgement.coverage.cases));
  std::vector<double> ratios;
  ratios.reserve(judgement.timings.size());
  for (const Timing& timing : judgement.timings) {
    ratios.push_back(std::exp(timing.change));
  }
  judgement.ratio = geometric_mean(ratios);
  const bool slower =
      std::ranges::count(judgement.cases, CaseVerdict::slower, &JudgedCase::verdict) > 0;
  judgement.verdict = slower ? Verdict::slower : Verdict::safe;
}

// What a library or GPU lacks on both sides stands in no upgrade's way, but when most cases crash,
// time out or find no memory on both, the machine is at fault and the few others prove little.
bool has_enough_data(const Judgement& judgement) {
  const auto breakdowns = std::ranges::count_if(judgement.cases, [](const JudgedCase& judged) {
    return judged.verdict == CaseVerdict::failing &&
           judged.pair.next.result->failure->kind != Failure::Kind::unsupported &&
           judged.pair.next.result->failure->kind != Failure::Kind::wrong;
  });
  const bool any_works = std::ranges::any_of(judgement.cases, [](const JudgedCase& judged) {
    return judged.verdict != CaseVerdict::failing && judged.verdict != CaseVerdict::missing;
  });
  return any_works && 2 * static_cast<size_t>(breakdowns) <= judgement.coverage.measured;
}

}  // namespace

Judgement judge_pairing(const Pairing& pairing, const CompareOptions& options) {
  auto cases = cases_asked_for(pairing, options);
  const auto aside = std::ranges::partition(
      cases, [](const JudgedCase& judged) { return !is_in_place(judged.pair.name); });
  std::vector in_place(aside.begin(), aside.end());
  cases.erase(aside.begin(), aside.end());
  for (size_t place = 0; place < cases.size(); ++place) {
    cases[place].place = place;
  }
  Judgement judgement = judge_cases(std::move(cases), pairing.cases, options);
  judgement.as_stored.resize(judgement.cases.size());
  for (size_t index = 0; index < judgement.cases.size(); ++index) {
    judgement.as_stored[judgement.cases[index].place] = index;
  }
  judgement.in_place = std::move(in_place);
  if (judgement.verdict == Verdict::safe && pairing.lacks_shards) {
    judgement.verdict = Verdict::unknown;
  }
  return judgement;
}

Judgement judge_cases(std::vector<JudgedCase> cases, std::span<const CasePair> measured,
                      const CompareOptions& options) {
  Judgement judgement{.cases = std::move(cases)};
  judgement.timings.reserve(judgement.cases.size());  // so that pointers to them last
  for (JudgedCase& judged : judgement.cases) {
    if (const auto timing = timing_of(judged.pair, options)) {
      judged.timing = &judgement.timings.emplace_back(*timing);
    }
  }
  estimate_errors(judgement.timings, options);
  judge_timings(judgement.timings);
  for (JudgedCase& judged : judgement.cases) {
    judged.verdict = verdict_of(judged);
    ++judgement.counts.at(static_cast<size_t>(judged.verdict));
    judgement.coverage.measured += judged.verdict == CaseVerdict::missing ? 0 : 1;
  }
  std::ranges::sort(judgement.cases, {}, [](const JudgedCase& judged) {
    return std::tuple(judged.verdict, -harm_of(judged), judged.pair.name);
  });

  if (!judgement.cases.empty() && is_weighed(judgement.cases.front(), options.metric)) {
    weigh_by_workload(judgement, measured, options.threshold);
  } else {
    weigh_equally(judgement);
  }
  if (!judgement.cases.empty() && judgement.cases.front().verdict == CaseVerdict::broken) {
    judgement.verdict = Verdict::broken;
  } else if (judgement.verdict == Verdict::safe &&
             (judgement.coverage.share < kLeastShareKnown || !has_enough_data(judgement))) {
    judgement.verdict = Verdict::unknown;
  }
  return judgement;
}

}  // namespace blaswatch
