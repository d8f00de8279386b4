#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "analysis/compare.h"
#include "server/store/db.h"

namespace blaswatch {

// Remembers the verdicts on the releases that an unsafe upgrade tries in search of a safe one,
// until any run changes. Safe from any thread.
class VerdictMemory {
 public:
  // Sets their recall_verdict, for use within the Store::read() that gave `db`.
  void lend_to(CompareOptions& options, Db& db);

 private:
  Verdict recall(const std::string& question, const std::function<Verdict()>& judge);

  std::mutex mutex_;
  std::map<std::string, Verdict> verdicts_;
};

}  // namespace blaswatch
