#include "server/alerts/reconcile.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/date.h"
#include "server/alerts/explainer.h"
#include "server/alerts/life_cycle.h"
#include "server/alerts/state.h"
#include "server/alerts/thresholds.h"

namespace blaswatch {
namespace {

using change::Change;
using change::Kind;

// The cases of one small step are found on different nights, and dated a little differently.
constexpr std::chrono::seconds kOneStep = std::chrono::days(7);
// A change in the host's work is common to many cases, and those near the threshold pass it late.
constexpr std::chrono::seconds kOneChangeOfHost = std::chrono::days(45);

// A row of alert_cases.
struct Row {
  Id id = 0;
  Id alert = 0;
  std::string condition;
  std::string kind;
  change::RunId first_bad = 0;
  change::RunId last_good = 0;
};

constexpr std::string_view kSelectRows =
    "SELECT c.id, alert, condition, kind, first_bad, last_good, case_id FROM alert_cases c"
    " JOIN alert_onsets o ON o.id = onset WHERE (SELECT metric FROM alerts WHERE id = alert) = ? "
    "AND ";

template <typename... Values>
std::map<Id, std::vector<Row>> rows_by_case(Db& db, Metric metric, std::string_view condition,
                                            const Values&... values) {
  std::map<Id, std::vector<Row>> rows;
  for (const auto& [id, alert, state, kind, first_bad, last_good, case_id] :
       db.rows<Id, Id, std::string, std::string, change::RunId, change::RunId, Id>(
           std::string(kSelectRows).append(condition), name_of(metric), values...)) {
    rows[case_id].emplace_back(id, alert, state, kind, first_bad, last_good);
  }
  return rows;
}

bool is_of_kind(const Row& row, const Change& change) {
  const bool is_fault = row.kind == name_of(Kind::wrong) || row.kind == name_of(Kind::failure);
  return is_slowdown(change.kind) ? !is_fault : row.kind == name_of(change.kind);
}

std::optional<Row> take(std::vector<Row>& rows, auto fits) {
  const auto found = std::ranges::find_if(rows, fits);
  if (found == rows.end()) {
    return std::nullopt;
  }
  Row row = std::move(*found);
  rows.erase(found);
  return row;
}

std::string_view condition_of(const Change& change) {
  return change.confirmed ? state::kOpen : state::kSuspect;
}

std::optional<double> time_of(const Change& change, double log_time) {
  return is_slowdown(change.kind) ? std::optional(std::exp(log_time)) : std::nullopt;
}

class Reconciler {
 public:
  Reconciler(Db& db, Id stream, Metric metric)
      : db_(&db), stream_(stream), metric_(metric), explainer_(db, stream, metric) {}

  // Takes the rows that it uses out of `rows`.
  void keep_up(Id case_id, const std::vector<Change>& changes, std::vector<Row>& rows) {
    std::vector<Change> moved_or_new;
    for (const Change& change : changes) {
      const auto is_same = [&](const Row& row) {
        return is_of_kind(row, change) && row.first_bad == change.onset.first_bad;
      };
      auto row = take(rows, is_same);
      if (!row) {
        // It comes back if a run that closed it is excluded, or one that raised it is included.
        row = take(rows_by_case(*db_, metric_, "case_id = ? AND first_bad = ?", case_id,
                                change.onset.first_bad)[case_id],
                   is_same);
      }
      if (row) {
        update(*row, case_id, change);
      } else {
        moved_or_new.push_back(change);
      }
    }
    for (const Change& change : moved_or_new) {
      // A late or excluded run has moved its start, and its triage must stay.
      const auto row = take(rows, [&](const Row& other) {
        return is_of_kind(other, change) && other.condition == state::kOpen;
      });
      row ? update(*row, case_id, change) : add(case_id, change);
    }
  }

  void close(const Row& row, std::string_view ending) {
    db_->execute("UPDATE alert_cases SET condition = ? WHERE id = ?",
                 row.condition == state::kOpen ? ending : state::kCleared, row.id);
    touched_.insert(row.alert);
  }

  void finish() {
    for (const Id alert : touched_) {
      follow_cases(*db_, alert);
    }
  }

 private:
  void update(const Row& row, Id case_id, const Change& change) {
    db_->execute(
        "UPDATE alert_cases SET (base_us, new_us) = (?1, ?2) WHERE id = ?3"
        " AND (base_us, new_us) IS NOT (?1, ?2)",
        time_of(change, change.base.value), time_of(change, change.level), row.id);
    // A last good run that was deleted is stored as none.
    const bool moved = row.first_bad != change.onset.first_bad ||
                       (row.last_good != change.onset.last_good && row.last_good != 0);
    if (moved || row.condition != condition_of(change)) {
      describe(row.id, change, explainer_.explain_change(case_id, change));
      touched_.insert(row.alert);
    }
  }

  void add(Id case_id, const Change& change) {
    const ExplainedChange explained = explainer_.explain_change(case_id, change);
    Id& alert = alerts_[{explained.explanation.group, change.onset.first_bad}];
    if (alert == 0) {
      alert = alert_for(change, explained);
    }
    describe(db_->insert("INSERT INTO alert_cases"
                         " (alert, stream, case_id, condition, kind, base_us, new_us, first_bad)"
                         " VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
                         alert, stream_, case_id, condition_of(change), name_of(change.kind),
                         time_of(change, change.base.value), time_of(change, change.level)),
             change, explained);
    touched_.insert(alert);
  }

  void describe(Id row, const Change& change, const ExplainedChange& explained) {
    const Explanation& why = explained.explanation;
    db_->execute(
        "UPDATE alert_cases SET (condition, kind, first_bad, onset, cause, finding, detail, "
        "failure)"
        " = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        condition_of(change), name_of(change.kind), change.onset.first_bad, explained.onset,
        name_of(why.cause), why.group, why.detail, explained.failure, row);
  }

  // The alert of the same finding, or else a new one. A case whose time is dated otherwise may be
  // another problem, so it never joins an alert that someone has dealt with.
  Id alert_for(const Change& change, const ExplainedChange& explained) {
    const bool follows_host = metric_ != Metric::time;
    const auto near = follows_host && change.kind != Kind::jump ? kOneChangeOfHost : kOneStep;
    const auto same = db_->value<Id>(
        "SELECT alert FROM alert_cases c JOIN alerts a ON a.id = alert"
        " JOIN alert_onsets o ON o.id = onset"
        " WHERE c.stream = ?1 AND c.condition IN ('suspect', 'open') AND finding = ?2"
        " AND (first_bad = ?3 OR (?7 AND abs(date - ?5) <= ?6) OR (triage IS NULL AND c.condition "
        "= 'open' AND kind = ?4"
        "      AND (kind = 'drift' OR (kind = 'step' AND abs(date - ?5) <= ?6))))",
        stream_, explained.explanation.group, change.onset.first_bad, name_of(change.kind),
        explained.date, near.count(), follows_host);
    return same ? *same
                : db_->insert(
                      "INSERT INTO alerts (stream, metric, condition, raised, updated)"
                      " VALUES (?1, ?3, 'cleared', ?2, ?2)",
                      stream_, current_time(), name_of(metric_));
  }

  Db* db_;
  Id stream_;
  Metric metric_;
  Explainer explainer_;
  std::map<std::pair<std::string, Id>, Id> alerts_;  // by finding and first bad run
  std::set<Id> touched_;
};

// Whether the alert of its time tells of this change in a case's host time already: both began in
// one run, or the host only waits for the call.
bool follows_time(const Change& change, Id case_id, const Histories& histories) {
  constexpr float kWaits = 0.2F;  // in log time
  const auto& times = histories[Metric::time].series();
  const auto series = times.find(case_id);
  return series != times.end() &&
         std::ranges::any_of(series->second.changes(), [&](const Change& of_time) {
           return is_slowdown(of_time.kind) && (of_time.onset.first_bad == change.onset.first_bad ||
                                                std::abs(of_time.level - change.level) < kWaits);
         });
}

void reconcile_metric(Db& db, Id stream, Metric metric, const Histories& histories,
                      std::string_view ending) {
  auto live = rows_by_case(db, metric, "stream = ? AND condition IN ('suspect', 'open')", stream);
  const Thresholds thresholds(db);
  Reconciler reconciler(db, stream, metric);
  for (const auto& entry : histories[metric].series()) {
    const Id case_id = entry.first;
    std::vector<Change> changes = entry.second.changes();
    std::erase_if(changes, [&](const Change& change) {
      // A busy host would raise a suspect every few nights.
      if (metric != Metric::time &&
          (!change.confirmed || follows_time(change, case_id, histories))) {
        return true;
      }
      // The threshold may have been raised since.
      return is_slowdown(change.kind) &&
             change.found - change.base.value <
                 std::log1p(threshold_in(metric, thresholds.of_case(db, case_id)));
    });
    if (!changes.empty()) {
      reconciler.keep_up(case_id, changes, live[case_id]);
    }
  }
  for (const auto& [case_id, rows] : live) {
    for (const Row& row : rows) {
      reconciler.close(row, ending);
    }
  }
  reconciler.finish();
}

}  // namespace

void reconcile_alerts(Db& db, Id stream, const Histories& histories, std::string_view ending) {
  for (const Metric metric : kMetrics) {
    reconcile_metric(db, stream, metric, histories, ending);
  }
}

}  // namespace blaswatch
