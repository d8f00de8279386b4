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
  struct Kept {
    Id label = 0;
    Result result;  // without its name and label, and with no more rounds than explain() needs
  };

  const Context& context_of(const Part& part);
  const std::unordered_map<Id, Kept>& results_of(const Part& part);
  Result result_of(const Part& part, Id case_id);
  bool has_case(const Part& part, Id case_id);
  std::optional<Part> part_with(Id run, Id case_id);
  std::pair<Part, Part> on_one_card(const Part& good, const Part& bad, Id case_id);
  Id add_onset(const std::optional<Part>& good, const Part& bad);

  Db* db_;
  Id stream_;
  Metric metric_;
  std::map<Id, Context> contexts_;                      // by part
  std::map<Id, std::unordered_map<Id, Kept>> results_;  // by part and case
  size_t results_kept_ = 0;
  std::map<Id, std::vector<Part>> parts_;  // by run
  std::map<std::pair<Id, Id>, std::vector<Part>> around_;
};

}  // namespace blaswatch
