#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/cause.h"
#include "analysis/change/change.h"
#include "analysis/metric.h"
#include "server/store/runs.h"

namespace blaswatch {

struct ExplainedChange {
  Explanation explanation;
  std::string failure;
  Id onset = 0;  // in alert_onsets
  Time date;     // of the first bad run
};

// Finds the causes of one stream's changes, within one write transaction.
class Explainer {
 public:
  Explainer(Db& db, Id stream, Metric metric) : db_(&db), stream_(stream), metric_(metric) {}

  ExplainedChange explain_change(Id case_id, const change::Change& change);

 private:
  struct Loaded {
    Context context;
    std::vector<Result> results;                           // without names and labels
    std::unordered_map<Id, std::pair<size_t, Id>> places;  // by case: its index, and its label
  };

  const Loaded& load(const Part& part);
  Result result_of(const Part& part, Id case_id);
  bool has_case(const Part& part, Id case_id);
  std::optional<Part> part_with(Id run, Id case_id);
  std::pair<Part, Part> on_one_card(const Part& good, const Part& bad, Id case_id);
  Id add_onset(const std::optional<Part>& good, const Part& bad);

  Db* db_;
  Id stream_;
  Metric metric_;
  std::map<Id, Loaded> loaded_;
  std::map<std::pair<Id, Id>, std::vector<Part>> around_;
};

}  // namespace blaswatch
