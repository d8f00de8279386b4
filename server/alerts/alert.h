#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "server/store/runs.h"

namespace blaswatch {

struct AlertCase {
  Id case_id = 0;
  std::string name;
  std::string kind;
  std::optional<double> base_us;  // neither, if it fails
  std::optional<double> new_us;
  Id first_bad = 0;
  Id onset = 0;
  std::string cause;
  std::string detail;
  std::string failure;

  // Slower or broken, as a comparison would have it.
  [[nodiscard]] CaseComparison compared() const;
};

struct AlertEvent {
  Time date;
  std::string author;
  std::string state;
  std::string note;
};

struct Alert {
  Id id = 0;
  Stream stream;
  Metric metric = Metric::time;  // of its cases' times
  std::string state;
  std::string condition;  // the state, were there no triage
  std::optional<Time> muted_until;
  std::string link;
  Time raised;
  Time updated;
  // Those in the alert's own condition, so that no spike rides along with a real slowdown. There
  // is at least one, and the worst is first.
  std::vector<AlertCase> cases;
  Finding finding;
  std::vector<AlertEvent> events;

  // Of the worst case.
  Time date;
  std::optional<Id> last_good;
  std::optional<Time> last_good_date;
  std::vector<ContextChange> changes;
  std::string command;  // empty where it is not known how to measure them
};

std::optional<Alert> find_alert(Db& db, Id id);

nlohmann::json alert_json(const Alert& alert, std::optional<size_t> most_cases = {});

}  // namespace blaswatch
