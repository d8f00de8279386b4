#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/classes.h"
#include "analysis/conclusion.h"
#include "analysis/findings.h"
#include "analysis/judgement.h"
#include "analysis/other_metrics.h"
#include "analysis/release.h"
#include "analysis/remarks.h"
#include "analysis/wording.h"
#include "core/date.h"
#include "core/version.h"

namespace blaswatch {
namespace {

using RunPairKey = std::pair<const RunHead*, const RunHead*>;

std::optional<CaseSide> side_if_seen(const Sighting& seen) {
  return seen.result != nullptr ? std::optional(side_of(*seen.result, seen.run->id)) : std::nullopt;
}

std::string_view why_missing(const CaseComparison& compared) {
  const auto has_data = [](const std::optional<CaseSide>& side) {
    return side && (side->summary || !side->failure.empty());
  };
  if (has_data(compared.base)) {
    return has_data(compared.next) ? "this metric was not measured on both sides"
                                   : "not measured in the new run";
  }
  return has_data(compared.next) ? "not measured in the base" : "measured on neither side";
}

CaseComparison case_of(const JudgedCase& judged) {
  const Timing* const timing = judged.timing;
  CaseComparison compared{.name = std::string(judged.pair.name),
                          .verdict = judged.verdict,
                          .calls = judged.calls,
                          .base = side_if_seen(judged.pair.base),
                          .next = side_if_seen(judged.pair.next)};
  if (timing != nullptr) {
    compared.ratio = std::exp(timing->change);
    compared.interval = interval_around(timing->change, timing->margin);
    compared.detail = judged.verdict == CaseVerdict::unsure ? timing->doubt : "";
  }
  if (judged.verdict == CaseVerdict::missing) {
    compared.detail = why_missing(compared);
  } else if (judged.verdict == CaseVerdict::failing && compared.next) {
    compared.detail = compared.next->failure;
  }
  return compared;
}

// As much of an unchanged case as the notes need.
CaseComparison outline_of(const JudgedCase& judged) {
  return {.name = std::string(judged.pair.name),
          .verdict = judged.verdict,
          .next = CaseSide{.naive = naive_of(*judged.pair.next.result)}};
}

std::vector<Finding> find_causes(const Judgement& judgement, Metric metric,
                                 std::vector<CaseComparison>& cases) {
  Causes causes(judgement);
  Findings findings(metric);
  for (size_t index = 0; index < cases.size(); ++index) {
    CaseComparison& compared = cases[index];
    const CaseVerdict verdict = compared.verdict;
    if (verdict == CaseVerdict::failing && is_wrong(compared.next)) {
      findings.add(compared, "");
    } else if (verdict == CaseVerdict::slower || verdict == CaseVerdict::faster ||
               verdict == CaseVerdict::broken || verdict == CaseVerdict::fixed) {
      const Explanation found = causes.of(judgement.cases[index]);
      const auto& [name, base, next] = judgement.cases[index].pair;
      const auto& failure = next.result->failure ? next.result->failure : base.result->failure;
      compared.cause = found.cause;
      compared.detail =
          failure ? fmt::format("{}{} ({})", verdict == CaseVerdict::fixed ? "it was " : "",
                                failure->message(), found.detail)
                  : found.detail;
      findings.add(compared, found.group);
    }
  }
  return findings.list();
}

void add_in_place(Comparison& comparison, const Judgement& judgement,
                  const CompareOptions& options) {
  if (judgement.in_place.empty()) {
    return;
  }
  const Judgement aside = judge_cases(judgement.in_place, {}, options);
  for (const JudgedCase& judged : aside.cases) {
    comparison.cases.emplace_back(case_of(judged)).in_place = true;
  }
  if (judgement.cases.empty()) {
    const auto wrong_in = [&](auto side) {
      return some_or_none(std::ranges::count_if(comparison.cases, is_wrong, side));
    };
    comparison.summary = fmt::format(
        "Nothing to judge: every case is in place. Wrong results: {} of {} in the base, and {} in "
        "the new run.",
        wrong_in(&CaseComparison::base), aside.cases.size(), wrong_in(&CaseComparison::next));
  } else if (options.metric == Metric::time && judgement.coverage.measured == 0 &&
             aside.coverage.measured > 0) {
    comparison.summary = "Unknown: only cases in place were measured on both sides.";
  }
}

// Those in place too.
std::vector<const CasePair*> pairs_of(const Judgement& judgement) {
  std::vector<const CasePair*> pairs;
  for (const auto* cases : {&judgement.cases, &judgement.in_place}) {
    for (const JudgedCase& judged : *cases) {
      pairs.push_back(&judged.pair);
    }
  }
  return pairs;
}

Side runs_of(const Judgement& judgement, const Pairing& pairing, Sighting CasePair::* side) {
  std::map<const RunHead*, size_t> counts;
  for (const CasePair* pair : pairs_of(judgement)) {
    ++counts[(pair->*side).run];
  }
  counts.erase(nullptr);
  // Where it has none of a workload's calls, the answer still says which run it looked in.
  for (auto pair = pairing.cases.begin(); counts.empty() && pair != pairing.cases.end(); ++pair) {
    if (const RunHead* const run = ((*pair).*side).run) {
      counts[run] = 0;
    }
  }
  Side used;
  for (const auto& [run, cases] : counts) {
    used.runs.push_back({.id = run->id,
                         .date = run->date == Time{} ? "" : format_date(run->date),
                         .cases = cases,
                         .context = run->context});
  }
  std::ranges::sort(used.runs, std::greater(), [](const RunUsed& run) {
    return std::tie(run.cases, run.date, run.id, run.context);
  });
  std::set<std::string> libraries;
  for (const RunUsed& run : used.runs) {
    libraries.insert(library_label(run.context));
  }
  libraries.erase("");
  used.label = list_some(libraries);
  return used;
}

void add_once(auto& list, const auto& item) {
  if (std::ranges::find(list, item) == list.end()) {
    list.push_back(item);
  }
}

void add_changes(Comparison& comparison, const Judgement& judgement) {
  std::set<RunPairKey> seen;
  bool warned = false;
  for (const CasePair* pair : pairs_of(judgement)) {
    const RunHead* const base = pair->base.run;
    const RunHead* const next = pair->next.run;
    if (base == nullptr || next == nullptr || !seen.emplace(base, next).second) {
      continue;
    }
    for (const ContextChange& change : context_changes(base->context, next->context)) {
      add_once(comparison.changes, change);
    }
    for (const RunHead* run : {base, next}) {
      for (const std::string& warning : warnings_of(run->context)) {
        add_once(comparison.notes, warning);
      }
    }
    if (auto warning = describe_machine_change(base->context, next->context);
        !warned && !warning.empty()) {
      comparison.notes.push_back(std::move(warning));
      warned = true;
    }
  }
}

void add_remarks(Comparison& comparison, const Judgement& judgement) {
  Remarks remarks;
  for (const CasePair* pair : pairs_of(judgement)) {
    const auto& [name, base, next] = *pair;
    if (const Result* const result = next.result != nullptr ? next.result : base.result) {
      remarks.add(*result);
    }
  }
  remarks.append_to(comparison.notes);
}

// An upgrade from another release than the program's own is not the one that its user will make.
void note_other_library(Comparison& comparison, const Suite& workload) {
  std::set<std::string_view> captured;
  for (const SuiteEntry& entry : workload) {
    captured.insert(entry.cublas);
  }
  for (const std::string_view text : captured) {
    const auto version = Version::parse(text);
    const auto is_it = [&](const RunUsed& run) {
      const auto base = Version::parse(value_of(run.context, key::kBlasVersion));
      return base && (base->is_under(*version) || version->is_under(*base));
    };
    if (version && !std::ranges::all_of(comparison.base.runs, is_it)) {
      comparison.notes.push_back(fmt::format(
          "The workload's program loaded cuBLAS {0}, but the base is {1}: to see what changes for "
          "it, compare from cublas:{0}.",
          text, comparison.base.label));
    }
  }
}

// Two builds of one release, measured side by side, differ only in where they lie.
void tell_builds_apart(Side& base, Side& next) {
  if (base.label != next.label || base.runs.empty() || next.runs.empty()) {
    return;
  }
  const Context& one = base.runs.front().context;
  const Context& other = next.runs.front().context;
  if (same_session(one, other) &&
      value_of(one, key::kBlasPath) != value_of(other, key::kBlasPath)) {
    base.label += fmt::format(" at {}", value_of(one, key::kBlasPath));
    next.label += fmt::format(" at {}", value_of(other, key::kBlasPath));
  }
}

std::string_view gpu_of(const Side& side) {
  return side.runs.empty() ? "" : value_of(side.runs.front().context, key::kGpu);
}

}  // namespace

CaseSide side_of(const Result& result, std::string run) {
  return {.run = std::move(run),
          .summary = summarize(result),
          .failure = result.failure ? result.failure->message() : "",
          .kernels = kernels_of(result),
          .sustained = sustained_of(result),
          .naive = naive_of(result)};
}

Comparison explain_judgement(const Judgement& judgement, const Pairing& pairing,
                             const CompareOptions& options) {
  Comparison comparison{.verdict = judgement.verdict,
                        .metric = options.metric,
                        .ratio = judgement.ratio,
                        .threshold = options.threshold,
                        .counts = judgement.counts,
                        .coverage = judgement.coverage,
                        .workload = judgement.workload,
                        .base = runs_of(judgement, pairing, &CasePair::base),
                        .next = runs_of(judgement, pairing, &CasePair::next),
                        .notes = pairing.notes};
  tell_builds_apart(comparison.base, comparison.next);
  comparison.cases.reserve(judgement.cases.size() + judgement.in_place.size());
  const auto base_gpu = gpu_of(comparison.base);
  const auto next_gpu = gpu_of(comparison.next);
  // The totals of a workload and of two GPU models go by every case's sides.
  const size_t in_full = options.workload || base_gpu != next_gpu || !options.limit
                             ? judgement.cases.size()
                             : *options.limit;
  comparison.cases.resize(judgement.cases.size());
  for (const size_t index : judgement.as_stored) {
    const JudgedCase& judged = judgement.cases[index];
    const bool is_dropped = index >= in_full && judged.verdict == CaseVerdict::same;
    comparison.cases[index] = is_dropped ? outline_of(judged) : case_of(judged);
  }
  comparison.findings = find_causes(judgement, options.metric, comparison.cases);
  add_other_metrics(comparison, judgement, options);
  add_changes(comparison, judgement);
  if (options.workload) {
    note_other_library(comparison, *options.workload);
  }

  if (base_gpu == next_gpu) {
    comparison.gpu = base_gpu;
  } else if (!base_gpu.empty() && !next_gpu.empty() && options.metric == Metric::time) {
    comparison.classes = compare_classes(comparison.cases, base_gpu, next_gpu);
  }
  conclude(comparison);
  add_in_place(comparison, judgement, options);
  add_remarks(comparison, judgement);
  if (options.workload && !options.workload->empty() && options.workload->front().left_out > 0) {
    comparison.summary += fmt::format(" The job makes {} that cannot be measured, of unknown cost.",
                                      count_of(options.workload->front().left_out, "further call"));
  }
  return comparison;
}

}  // namespace blaswatch
