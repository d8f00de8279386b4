#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "analysis/run.h"
#include "analysis/selector.h"
#include "server/store/db.h"

namespace blaswatch {

// Gives analysis the stored runs to choose from. A part's results never change and its id is never
// used again, so what was loaded once is kept, within bounds. Safe from any thread.
class Archives {
 public:
  // Holds the parts of server/store/choosable.h, so its size follows the number of setups, not of
  // nights. A head's handle is its part's id, and its context is completed(). Like the rest here,
  // use it within the Store::read() that gave `db`: a write may be undone, and its ids given out
  // again.
  Archive open_all(Db& db, std::span<const Selector> selectors = {});
  // Without the runs of users' own programs.
  Archive open(Db& db);

  std::shared_ptr<const RunHead> head_of(Db& db, Id part, std::string_view missing_shards = "");
  Results results_of(Db& db, Id part);

 private:
  using Heads = std::vector<std::shared_ptr<const RunHead>>;
  struct Choosable {
    std::int64_t revision = -1;
    Heads heads;
  };
  Heads choosable_heads(Db& db, Id stream, std::int64_t revision);
  Heads heads_of(Db& db, const std::set<Id>& parts);

  std::mutex mutex_;
  std::map<Id, Choosable> choosable_;                 // by stream
  std::map<Id, std::weak_ptr<const RunHead>> heads_;  // those in use, by part
  size_t sweep_at_ = 0;
  std::list<std::pair<Id, Results>> results_;  // the last used first
};

}  // namespace blaswatch
