#include "server/alerts/alert.h"

#include <algorithm>

#include "analysis/findings.h"
#include "analysis/program_command.h"

namespace blaswatch {
namespace {

using Text = std::string;

Cause cause_named(std::string_view name) {
  auto cause = Cause::kernel;
  while (cause != Cause::unknown && name_of(cause) != name) {
    cause = static_cast<Cause>(static_cast<int>(cause) + 1);
  }
  return cause;
}

std::vector<AlertCase> cases_of(Db& db, const Alert& alert) {
  using Maybe = std::optional<double>;
  std::vector<AlertCase> cases;
  for (auto row : db.rows<Id, Text, Text, Maybe, Maybe, Id, Id, Text, Text, Text>(
           "SELECT case_id, name, kind, base_us, new_us, first_bad, onset, cause, detail, failure"
           " FROM alert_cases JOIN cases ON cases.id = case_id WHERE alert = ? AND condition = ?"
           " ORDER BY new_us / base_us DESC, name",
           alert.id, alert.condition)) {
    cases.push_back(std::make_from_tuple<AlertCase>(std::move(row)));
  }
  return cases;
}

Finding finding_of(const std::vector<AlertCase>& cases, Metric metric) {
  std::vector<CaseComparison> compared;
  std::ranges::transform(cases, std::back_inserter(compared), &AlertCase::compared);
  Findings findings(metric);
  for (const CaseComparison& one : compared) {
    findings.add(one, "");
  }
  return findings.list().at(0);
}

void add_onset(Db& db, Alert& alert) {
  const Id onset = alert.cases.front().onset;
  std::vector<std::string_view> names;
  std::ranges::transform(alert.cases, std::back_inserter(names), &AlertCase::name);
  for (const auto [last_good, last_good_date, date, libraries] :
       db.rows<std::optional<Id>, std::optional<Time>, Time, std::string_view>(
           "SELECT last_good, last_good_date, date, libraries FROM alert_onsets WHERE id = ?",
           onset)) {
    alert.last_good = last_good;
    alert.last_good_date = last_good_date;
    alert.date = date;
    alert.command = command_to_measure_in(
        alert.stream.program, names,
        std::string(alert.metric == Metric::first_call ? " --first-call" : "").append(libraries));
  }
  for (auto row : db.rows<Text, Text, Text>(
           "SELECT key, base, new FROM alert_changes WHERE onset = ? ORDER BY id", onset)) {
    alert.changes.push_back(std::make_from_tuple<ContextChange>(std::move(row)));
  }
}

}  // namespace

CaseComparison AlertCase::compared() const {
  CaseComparison result{.name = name, .cause = cause_named(cause), .detail = detail};
  if (base_us && new_us) {
    result.verdict = CaseVerdict::slower;
    result.ratio = *new_us / *base_us;
  } else {
    result.verdict = CaseVerdict::broken;
    result.detail = failure + " (" + detail + ")";
    result.next = {.failure = failure};
  }
  return result;
}

std::optional<Alert> find_alert(Db& db, Id id) {
  for (const auto& [stream, metric, state, condition, muted_until, link, raised, updated] :
       db.rows<Id, Text, Text, Text, std::optional<Time>, Text, Time, Time>(
           "SELECT stream, metric, state, condition, iif(state = 'muted', muted_until, NULL), "
           "link, raised,"
           " updated FROM alert_states WHERE id = ?",
           id)) {
    Alert alert{.id = id,
                .stream = stream_of(db, stream),
                .metric = parse_metric(metric),
                .state = state,
                .condition = condition,
                .muted_until = muted_until,
                .link = link,
                .raised = raised,
                .updated = updated};
    alert.cases = cases_of(db, alert);
    alert.finding = finding_of(alert.cases, alert.metric);
    add_onset(db, alert);
    for (auto row : db.rows<Time, Text, Text, Text>(
             "SELECT date, author, state, note FROM alert_events WHERE alert = ? ORDER BY id",
             id)) {
      alert.events.push_back(std::make_from_tuple<AlertEvent>(std::move(row)));
    }
    return alert;
  }
  return std::nullopt;
}

}  // namespace blaswatch
