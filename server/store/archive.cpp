#include "server/store/archive.h"

#include <algorithm>

#include "server/store/choosable.h"
#include "server/store/runs.h"
#include "server/store/setups.h"

namespace blaswatch {
namespace {

constexpr size_t kMostRoundsKept = 32768;  // about 400 bytes each

size_t rounds_in(const std::vector<Result>& results) {
  size_t rounds = 0;
  for (const Result& result : results) {
    rounds += result.rounds.size() + 1;
  }
  return rounds;
}

}  // namespace

Archive Archives::open(Db& db) {
  Archive archive = open_all(db);
  std::erase_if(archive.runs,
                [](const RunHead* run) { return !value_of(run->context, key::kProgram).empty(); });
  return archive;
}

Archive Archives::open_all(Db& db, std::span<const Selector> selectors) {
  std::set<Id> named;
  for (const Selector& selector : selectors) {
    named.merge(parts_named_by(db, selector));
  }
  Heads heads = heads_of(db, named);
  for (const auto [stream, revision] :
       db.rows<Id, std::int64_t>("SELECT id, revision FROM streams")) {
    std::ranges::copy_if(choosable_heads(db, stream, revision), std::back_inserter(heads),
                         [&](const auto& head) { return !named.contains(head->handle); });
  }
  Archive archive;
  for (const auto& head : heads) {
    archive.runs.push_back(head.get());
  }
  archive.load = [this, &db, owned = std::move(heads)](const RunHead& head) {
    return results_of(db, head.handle);
  };
  return archive;
}

Archives::Heads Archives::choosable_heads(Db& db, Id stream, std::int64_t revision) {
  if (const std::scoped_lock lock(mutex_); choosable_[stream].revision == revision) {
    return choosable_[stream].heads;
  }
  Heads heads = heads_of(db, choosable_parts(db, stream));
  const std::scoped_lock lock(mutex_);
  choosable_[stream] = {.revision = revision, .heads = heads};
  return heads;
}

Archives::Heads Archives::heads_of(Db& db, const std::set<Id>& parts) {
  Heads heads;
  heads.reserve(parts.size());
  std::map<Id, std::string> missing;  // by run
  for (const Id part : parts) {
    const Id run = db.value<Id>("SELECT run FROM parts WHERE id = ?", part).value_or(0);
    if (!missing.contains(run)) {
      missing[run] = shards_of(pieces_of(db, run)).missing_text();
    }
    heads.push_back(head_of(db, part, missing[run]));
  }
  return heads;
}

std::shared_ptr<const RunHead> Archives::head_of(Db& db, Id part, std::string_view missing_shards) {
  if (const std::scoped_lock lock(mutex_); heads_.contains(part)) {
    if (auto head = heads_.at(part).lock();
        head && value_of(head->context, kMissingShards) == missing_shards) {
      return head;
    }
  }
  auto head = std::make_shared<RunHead>();
  for (const auto [run, date, cases, case_set] : db.rows<Id, Time, size_t, std::uint64_t>(
           "SELECT run, date, cases, case_set FROM parts JOIN setups ON setups.id = setup"
           " WHERE parts.id = ?",
           part)) {
    *head = {.id = std::to_string(run),
             .date = date,
             .context = completed(context_of_part(db, part)),
             .cases = cases,
             .case_set = case_set,
             .handle = part};
  }
  head->context.erase(kMissingShards);
  if (!missing_shards.empty()) {
    head->context[kMissingShards] = missing_shards;
  }
  const std::scoped_lock lock(mutex_);
  if (heads_.size() >= sweep_at_) {
    std::erase_if(heads_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * heads_.size();
  }
  heads_[part] = head;
  return head;
}

Results Archives::results_of(Db& db, Id part) {
  {
    const std::scoped_lock lock(mutex_);
    const auto kept = std::ranges::find(results_, part, &std::pair<Id, Results>::first);
    if (kept != results_.end()) {
      results_.splice(results_.begin(), results_, kept);
      return kept->second;
    }
  }
  auto results = std::make_shared<const std::vector<Result>>(results_of_part(db, part));
  const std::scoped_lock lock(mutex_);
  results_.emplace_front(part, results);
  size_t rounds = 0;
  results_.remove_if(
      [&](const auto& kept) { return (rounds += rounds_in(*kept.second)) > kMostRoundsKept; });
  return results;
}

}  // namespace blaswatch
