#include "server/alerts/judgement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/compare.h"
#include "analysis/conclusion.h"
#include "analysis/release.h"
#include "analysis/report_verdict.h"
#include "analysis/wording.h"
#include "core/averages.h"
#include "core/date.h"
#include "server/alerts/alert.h"
#include "server/alerts/replay.h"
#include "server/alerts/state.h"
#include "server/alerts/thresholds.h"
#include "server/store/names.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

using Cases = std::map<Id, CaseComparison>;

CaseSide side_of(Db& db, const Point& point) {
  const Result details = details_of(point);
  return {.run = std::to_string(point.part->run),
          .summary = point.summary,
          .failure = details.failure ? details.failure->message() : "",
          .kernels = kernels_of(launches_of(db, point)),
          .sustained = sustained_of(details),
          .naive = naive_of(details)};
}

// As if there were no alerts.
Cases cases_against_normal(Db& db, std::span<const Part> parts) {
  const change::History history =
      std::move(current_histories(db, parts.front().stream)[Metric::time]);
  Cases cases;
  for (const Point& point : points_of(db, parts)) {
    CaseComparison& compared = cases[point.case_id];
    compared = {.name = case_name(db, point.case_id), .next = side_of(db, point)};
    compared.in_place = is_in_place(compared.name);
    const auto series = history.series().find(point.case_id);
    const auto normal = series == history.series().end() ? std::nullopt : series->second.normal();
    if (point.failure) {
      compared.verdict = CaseVerdict::failing;
      compared.detail = Failure{.kind = *point.failure}.kind_name();
    } else if (normal && point.summary) {
      compared.verdict = CaseVerdict::same;
      compared.base = {.summary = Summary{.time_us = std::exp(*normal)}};
      compared.ratio = point.summary->time_us / std::exp(*normal);
    } else if (compared.in_place) {
      compared.verdict = CaseVerdict::same;
    } else {
      compared.detail = "it has no history yet";
    }
  }
  return cases;
}

void blame(Db& db, const Alert& alert, std::span<const Part> good, const AlertCase& one,
           CaseComparison& compared) {
  const CaseComparison found = one.compared();
  compared.verdict = found.verdict;
  compared.ratio = found.ratio;
  compared.cause = found.cause;
  compared.detail = fmt::format("alert {}: {}", alert.id, found.detail);
  compared.base = {.run = alert.last_good ? std::to_string(*alert.last_good) : ""};
  if (one.base_us) {
    compared.base->summary = {.time_us = *one.base_us};
  }
  for (const Point& point : points_of_case(db, good, one.case_id)) {
    compared.base->kernels = kernels_of(label_text(db, point.label));
  }
}

// The case's times and ratio stay those of `time`.
void blame_other_metric(const Alert& alert, const AlertCase& one, CaseComparison& compared) {
  const CaseComparison found = one.compared();
  const double ratio = found.ratio.value_or(1);
  compared.others[alert.metric] = {
      .verdict = CaseVerdict::slower, .ratio = ratio, .interval = {ratio, ratio}};
  if (!compared.cause && compared.verdict != CaseVerdict::failing) {
    compared.verdict = CaseVerdict::slower;
    compared.cause = found.cause;
    compared.detail = fmt::format("alert {}: its {} goes from {:.1f} to {:.1f} us: {}", alert.id,
                                  rules_of(alert.metric).title, one.base_us.value_or(0),
                                  one.new_us.value_or(0), found.detail);
  }
}

void add_alert(Db& db, const Alert& alert, bool fails, Cases& cases, Comparison& comparison) {
  Finding finding = alert.finding;
  finding.cases.clear();
  const std::vector<Part> good = parts_of_run(db, alert.last_good.value_or(0));
  for (const AlertCase& one : alert.cases) {
    const auto found = cases.find(one.case_id);
    if (found == cases.end()) {
      continue;
    }
    finding.cases.push_back(one.name);
    CaseComparison& compared = found->second;
    if (fails && alert.metric != Metric::time) {
      blame_other_metric(alert, one, compared);
    } else if (fails && compared.verdict != CaseVerdict::broken) {
      blame(db, alert, good, one, compared);
    } else if (!compared.cause) {
      compared.verdict = alert.state == state::kSuspect ? CaseVerdict::unsure : compared.verdict;
      compared.detail = fmt::format("alert {} is {}", alert.id, alert.state);
    }
  }
  if (finding.cases.empty()) {
    return;
  }
  if (!fails) {
    comparison.notes.push_back(
        fmt::format("Alert {} is {}: {}.", alert.id, alert.state, finding.title));
    return;
  }
  finding.title = fmt::format("Alert {}: {} since {}", alert.id, finding.title,
                              format_date(alert.date).substr(0, sizeof "2026-01-01" - 1));
  comparison.findings.push_back(std::move(finding));
  if (!alert.command.empty()) {
    comparison.notes.push_back(
        fmt::format("To measure alert {} again: {}", alert.id, alert.command));
  }
}

// " (3 suspect, 12 new)"
std::string gaps_in(const Comparison& comparison) {
  return counts_in_brackets(
      {{comparison.count(CaseVerdict::unsure), "suspect until measured again"},
       {comparison.count(CaseVerdict::missing), "new"},
       {comparison.count(CaseVerdict::failing), "failing"}});
}

void conclude_against_history(Comparison& comparison) {
  std::vector<double> ratios;
  size_t all = 0;
  for (const CaseComparison& compared : comparison.cases) {
    if (compared.in_place) {
      continue;
    }
    ++all;
    ++comparison.counts.at(static_cast<size_t>(compared.verdict));
    if (compared.ratio) {
      ratios.push_back(*compared.ratio);
    }
  }
  comparison.ratio = geometric_mean(ratios);
  if (all < comparison.cases.size()) {
    comparison.notes.emplace_back(kInPlaceWarning);
  }
  const size_t known = all - comparison.count(CaseVerdict::missing);
  const size_t judged = known - comparison.count(CaseVerdict::unsure);
  comparison.coverage = {
      .cases = all,
      .measured = known,
      .share = static_cast<double>(judged) / static_cast<double>(std::max<size_t>(all, 1))};
  const size_t broken = comparison.count(CaseVerdict::broken);
  if (!comparison.findings.empty()) {
    comparison.verdict = broken > 0 ? Verdict::broken : Verdict::slower;
    comparison.summary =
        fmt::format("{}: {} in {} of {}; see `blaswatch alerts`.", broken > 0 ? "Broken" : "Slower",
                    count_of(comparison.findings.size(), "alert"),
                    broken + comparison.count(CaseVerdict::slower), count_of(all, "case"));
  } else if (all == 0 && !comparison.cases.empty()) {
    comparison.verdict = Verdict::safe;
    comparison.summary = "Nothing to judge: every case is in place, and raises no alert.";
  } else if (ratios.empty()) {
    comparison.summary = known < all ? kFirstRunSummary : "Unknown: no case gave a time.";
  } else {
    comparison.verdict = Verdict::safe;
    comparison.summary =
        fmt::format("Safe: no alert is open in {}{}.", count_of(all, "case"), gaps_in(comparison));
  }
}

}  // namespace

Comparison judgement_of(Db& db, std::span<const Part> parts,
                        const std::vector<std::string>& failing_states) {
  const Part& part = parts.front();
  const Context context = context_of_part(db, part.id);
  Cases cases = cases_against_normal(db, parts);
  Comparison comparison{.gpu = stream_of(db, part.stream).gpu,
                        .threshold = Thresholds(db)("").value_or(kDefaultThreshold),
                        .base = {.label = kHistoryLabel},
                        .next = {.label = library_label(context),
                                 .runs = {{.id = std::to_string(part.run),
                                           .date = format_date(part.date),
                                           .cases = cases.size(),
                                           .context = context}}}};
  for (const auto [id] : db.rows<Id>(
           "SELECT alert FROM alert_cases c JOIN alert_states a ON a.id = alert WHERE c.stream = ?"
           " AND c.condition IN ('suspect', 'open') AND state != 'accepted' GROUP BY alert"
           " ORDER BY max(new_us / base_us) DESC NULLS FIRST, alert",
           part.stream)) {
    if (const auto alert = find_alert(db, id)) {
      const bool fails = std::ranges::count(failing_states, alert->state) > 0;
      add_alert(db, *alert, fails, cases, comparison);
    }
  }
  for (auto& [id, compared] : cases) {
    comparison.cases.push_back(std::move(compared));
  }
  std::ranges::stable_sort(comparison.cases, {}, [](const CaseComparison& compared) {
    return std::tuple(compared.in_place, compared.verdict, -compared.ratio.value_or(1));
  });
  conclude_against_history(comparison);
  return comparison;
}

void allow_for_missing(Comparison& judgement, const Shards& shards) {
  if (shards.missing.empty()) {
    return;
  }
  const std::string lacks =
      fmt::format("lacks shard{} {}", shards.missing.size() > 1 ? "s" : "", shards.missing_text());
  if (judgement.verdict == Verdict::safe || judgement.verdict == Verdict::unknown) {
    judgement.verdict = Verdict::unknown;
    judgement.summary =
        fmt::format("Unknown: the run {}: run what it lacks with the same --run-id.", lacks);
  } else {
    judgement.notes.push_back(fmt::format("The run also {}.", lacks));
  }
}

std::vector<std::string> cases_in_doubt(Db& db, std::span<const Part> parts) {
  const Histories histories = current_histories(db, parts.front().stream);
  std::vector<std::string> names;
  for (const auto& [case_id, series] : histories[Metric::time].series()) {
    if (series.is_in_doubt() && !points_of_case(db, parts, case_id).empty()) {
      names.push_back(case_name(db, case_id));
    }
  }
  return names;
}

}  // namespace blaswatch
