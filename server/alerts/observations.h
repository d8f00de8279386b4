#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "server/alerts/histories.h"
#include "server/alerts/thresholds.h"
#include "server/store/runs.h"

namespace blaswatch {

// The card's id, or else the host's name.
const std::string& card_of(const Part& part);

// Adds stored runs to a stream's histories, within one transaction.
class HistoryFeeder {
 public:
  explicit HistoryFeeder(Db& db);

  // `parts` are those of one run.
  void add(std::span<const Part> parts, Histories& histories);

 private:
  double threshold_of(Id case_id);
  std::uint32_t kernels_of_label(Id label);

  Db* db_;
  Thresholds thresholds_;
  std::unordered_set<Id> in_place_;  // cases that are never judged
  std::unordered_map<Id, double> by_case_;
  std::unordered_map<Id, std::uint32_t> by_label_;
};

}  // namespace blaswatch
