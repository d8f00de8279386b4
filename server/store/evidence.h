#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/places.h"
#include "analysis/run.h"
#include "server/store/db.h"

namespace blaswatch {

// Where cases fail and work, by the newest runs of each place. It costs what `heads` hold, not
// what the nights do. Use it within the Store::read() that gave `db`.
class FailureEvidence {
 public:
  // `heads` are the newest parts of their setups, as Archives gives them, and must outlive this.
  FailureEvidence(Db& db, RunHeads heads);

  // Those that failed in any of the runs looked at, or all that those runs hold.
  std::set<Id> failed_cases();
  std::set<Id> all_cases();

  std::vector<Place> places_of(Id case_id);
  // "wrong: C(0,0) is 3, not 4", or empty.
  std::string failure_at(const Place& place, Id case_id);

 private:
  struct RecentPart {
    Id id = 0;
    Id run = 0;
    Id block = 0;
    Time date;
    int failures = 0;
  };
  struct Setup {
    const RunHead* head = nullptr;
    std::optional<std::vector<RecentPart>> parts;  // the newest first, once they are needed
    std::optional<RecentPart> first;
  };
  struct Site {
    std::string release;
    std::vector<Setup> setups;
    std::optional<std::vector<RecentPart>> remeasurements;
  };
  using Failures = std::unordered_map<Id, Failure::Kind>;  // by case

  std::vector<RecentPart> parts_where(std::string_view condition, Id head, std::string_view order,
                                      size_t most);
  const RecentPart& first_part_of(Setup& setup);
  const std::vector<RecentPart>& parts_of(Setup& setup);
  const std::vector<RecentPart>& remeasurements_of(Site& site);
  const Failures& failures_of(const RecentPart& part);

  Db* db_;
  std::vector<Site> sites_;
  std::unordered_map<Id, Failures> failures_;  // by part
};

}  // namespace blaswatch
