#include "server/store/changes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/run.h"
#include "core/date.h"
#include "core/error.h"
#include "server/store/names.h"
#include "server/store/packing.h"
#include "server/store/points.h"
#include "server/store/runs.h"
#include "server/store/setups.h"

namespace blaswatch {
namespace {

// More makes a push slower, and fewer a history.
constexpr int kRunsInBlock = 16;
// Later than this, a shard is taken for the next night's, of a job that uses one run_id for ever:
// one that the run has already, and one that it lacks.
constexpr std::chrono::hours kLatestRetry(12);
constexpr std::chrono::hours kLatestShard(20);
constexpr const char* kSchedulerJob = "scheduler_job";

// A report, and all about it that needs no database.
struct Arrival {
  Report report;
  Context context;  // completed
  std::string digest;
  std::string shard;
  std::uint64_t case_set = 0;
  std::optional<std::string> excluded;
  Time received;
  Time date;
};

std::optional<std::string> take(Context& context, const char* name) {
  auto entry = context.extract(name);
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

Time date_or(std::string_view text, Time fallback) {
  const auto date = text.empty() ? fallback : parse_date(text);
  if (!date) {
    throw Error("cannot read the date '{}' in just one way: set date=2026-05-31T22:00:00Z or so",
                text);
  }
  return *date;
}

Arrival arrival_of(Report report) {
  Arrival arrival{.report = std::move(report)};
  Context& context = arrival.report.context;
  arrival.excluded = take(context, key::kExcluded);
  arrival.received = date_or(take(context, key::kReceived).value_or(""), current_time());
  arrival.date = date_or(value_of(context, key::kDate), arrival.received);
  arrival.context = completed(context);
  arrival.digest = digest_of(arrival.report);
  arrival.shard = value_of(context, key::kShard);
  arrival.case_set = case_set_of(arrival.report.results);
  return arrival;
}

// The runs whose shards have this report's run_id, stream and library: the two nearest in time.
std::vector<Id> sharded_runs(Db& db, Id stream, const Arrival& arrival) {
  const Context& context = arrival.context;
  std::vector<Id> runs;
  for (const auto [run] : db.rows<Id>(
           "SELECT run FROM tags CROSS JOIN parts ON parts.id = part"
           " CROSS JOIN setups ON setups.id = parts.setup WHERE key = ? AND value = ?"
           " AND value != '' AND shard != '' AND (stream, blas_version, session_index) = (?, ?, ?)"
           " GROUP BY run ORDER BY min(abs(parts.date - ?)), run DESC LIMIT 2",
           key::kRunId, value_of(context, key::kRunId), stream,
           value_of(context, key::kBlasVersion), value_of(context, key::kSessionIndex),
           arrival.date)) {
    runs.push_back(run);
  }
  return runs;
}

Id add_run(Db& db, Id stream, const Arrival& arrival) {
  const std::string_view index = value_of(arrival.context, key::kSessionIndex);
  const bool extends_track =
      (index.empty() || index == "0") && value_of(arrival.context, key::kRemeasures).empty();
  const auto open_block = db.value<Id>(
      "SELECT block FROM runs WHERE stream = ?1"
      " AND block = (SELECT max(block) FROM runs WHERE stream = ?1)"
      " GROUP BY block HAVING count(*) < ?2",
      stream, kRunsInBlock);
  const Id run = db.insert(
      "INSERT INTO runs (stream, date, block, extends_track, excluded) VALUES (?, ?, 0, ?, ?)",
      stream, arrival.date, extends_track, arrival.excluded);
  db.execute("UPDATE runs SET block = ? WHERE id = ?", open_block.value_or(run), run);
  return run;
}

Id block_of(Db& db, Id run) {
  return db.value<Id>("SELECT block FROM runs WHERE id = ?", run).value_or(0);
}

Id add_part(Db& db, Id stream, Id run, const Arrival& arrival) {
  const std::vector<Result>& results = arrival.report.results;
  const Piece piece = piece_of(arrival.report);
  const Id part = db.insert(
      "INSERT INTO parts (run, setup, date, received, gpu_id, host_name, shard, shard_part,"
      " interrupted, cases, failures) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      run, add_setup(db, stream, arrival.context, arrival.case_set), arrival.date, arrival.received,
      value_of(arrival.context, key::kGpuId), value_of(arrival.context, key::kHostName),
      arrival.shard, piece.shard_part, piece.is_interrupted, results.size(),
      std::ranges::count_if(results, [](const Result& r) { return r.failure.has_value(); }));
  db.execute("UPDATE runs SET date = min(date, ?) WHERE id = ?", arrival.date, run);
  db.execute("INSERT INTO contexts VALUES (?, ?, ?)", part, Blob{arrival.digest},
             nlohmann::json(arrival.report.context).dump());
  add_tags(db, part, arrival.report.context);

  std::vector<ResultIds> ids;
  ids.reserve(results.size());
  for (const Result& result : results) {
    ids.push_back({.name = add_case(db, result.name), .label = add_label(db, result.label)});
  }
  db.execute("INSERT INTO results VALUES (?, ?)", part, Blob{pack_results(results, ids)});
  add_points(db, block_of(db, run), part, results, ids);
  return part;
}

void remove_part(Db& db, Id run, Id part) {
  remove_tags(db, part, context_of_part(db, part));
  db.execute("DELETE FROM points WHERE block = ? AND part = ?", block_of(db, run), part);
  db.execute("DELETE FROM parts WHERE id = ?", part);
}

Id store_part(const Store& store, Db& db, Id stream, std::optional<Id> run,
              const Arrival& arrival) {
  const Id id = run ? *run : add_run(db, stream, arrival);
  store.announce(db, {.kind = RunChange::Kind::pushed,
                      .run = id,
                      .stream = stream,
                      .part = add_part(db, stream, id, arrival),
                      .report = &arrival.report});
  return id;
}

// A shard counts once, but no measurement is dropped: its other tries are excluded runs.
void keep_apart(const Store& store, Db& db, Id stream, Id run, Arrival spare) {
  spare.excluded = fmt::format("a spare try at a shard of run {}", run);
  spare.shard.clear();
  store_part(store, db, stream, std::nullopt, spare);
}

// The pieces that the arrival is another try at. One of its shard with none of its cases is another
// card's share, or the same job's share of another suite.
std::vector<Piece> twins_of(Db& db, Id run, std::vector<Piece> pieces, const Arrival& arrival) {
  const Id block = block_of(db, run);
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.shard != arrival.shard ||
           std::ranges::none_of(arrival.report.results, [&](const Result& result) {
             return has_point(db, block, find_case(db, result.name).value_or(0), piece.handle);
           });
  });
  return pieces;
}

// Whether `next` is to count in place of `twin`.
bool betters(const Piece& next, const Piece& twin, std::span<const Piece> all) {
  if (!is_split_alike(next, twin)) {
    return !next.is_interrupted && !is_of_whole_try(twin, all);
  }
  return twin.is_interrupted && (!next.is_interrupted || twin.cases < next.cases);
}

// `runs` are those with the arrival's run_id, the nearest first.
Admission store_shard(const Store& store, Db& db, Id stream, std::span<const Id> runs,
                      const Arrival& arrival) {
  const Id run = runs.front();
  const std::vector<Piece> pieces = pieces_of(db, run);
  const std::vector<Piece> twins = twins_of(db, run, pieces, arrival);
  const bool is_lacking = std::ranges::all_of(twins, [&](const Piece& twin) {
    return !arrival.excluded && betters(piece_of(arrival.report), twin, pieces);
  });
  const auto is_far = [&](const Piece& piece) {
    return std::chrono::abs(arrival.date - piece.date) > (is_lacking ? kLatestShard : kLatestRetry);
  };
  // A scheduler may hold a shard back for days, and its run_id has shown no sign of reuse.
  const bool was_queued = is_lacking && runs.size() == 1 && arrival.context.contains(kSchedulerJob);
  const bool is_fresh_try = !twins.empty() && !arrival.excluded && exclusion_of(db, run);
  if (is_fresh_try || (!was_queued && std::ranges::all_of(is_lacking ? pieces : twins, is_far))) {
    return {.run = store_part(store, db, stream, std::nullopt, arrival)};
  }
  if (!is_lacking) {
    keep_apart(store, db, stream, run, arrival);
    return {.run = run, .outcome = Admission::Outcome::retried};
  }
  std::vector<Arrival> spares;
  for (const Piece& twin : twins) {
    spares.push_back(arrival_of(report_of_part(db, twin.handle)));
    remove_part(db, run, twin.handle);
  }
  store_part(store, db, stream, run, arrival);
  for (Arrival& spare : spares) {
    keep_apart(store, db, stream, run, std::move(spare));
  }
  return {.run = run};
}

Admission store_arrival(const Store& store, Db& db, const Arrival& arrival) {
  const Id stream = add_stream(db, arrival.context);
  const std::vector<Id> runs = sharded_runs(db, stream, arrival);
  for (const auto [known, is_apart] : db.rows<Id, bool>(
           "SELECT run, shard != ? FROM contexts JOIN parts ON parts.id = part WHERE digest = ?",
           arrival.shard, Blob{arrival.digest})) {
    return is_apart && !runs.empty()
               ? Admission{.run = runs.front(), .outcome = Admission::Outcome::retried}
               : Admission{.run = known, .outcome = Admission::Outcome::known};
  }
  if (!runs.empty() && !arrival.shard.empty()) {
    return store_shard(store, db, stream, runs, arrival);
  }
  if (!runs.empty() && digest_of(report_of_run(db, runs.front())) == arrival.digest) {
    return {.run = runs.front(), .outcome = Admission::Outcome::known};
  }
  return {.run = store_part(store, db, stream, std::nullopt, arrival)};
}

// Gives the run's stream, if there is such a run.
std::optional<Id> set_excluded(const Store& store, Db& db, Id run,
                               const std::optional<std::string>& reason) {
  const auto parts = parts_of_run(db, run);
  if (parts.empty()) {
    return std::nullopt;
  }
  db.execute("UPDATE runs SET excluded = ? WHERE id = ?", reason, run);
  if (parts.front().is_excluded != reason.has_value()) {
    store.announce(db, {.kind = reason ? RunChange::Kind::excluded : RunChange::Kind::included,
                        .run = run,
                        .stream = parts.front().stream});
  }
  return parts.front().stream;
}

}  // namespace

Admission push_report(Store& store, Report report) {
  const Arrival arrival = arrival_of(std::move(report));
  return store.write([&](Db& db) { return store_arrival(store, db, arrival); });
}

bool exclude_run(Store& store, Id run, const std::optional<std::string>& reason) {
  return store.write([&](Db& db) { return set_excluded(store, db, run, reason).has_value(); });
}

bool delete_run(Store& store, Id run) {
  return store.write([&](Db& db) {
    const auto stream = set_excluded(store, db, run, "deleted");
    if (!stream) {
      return false;
    }
    store.announce(db, {.kind = RunChange::Kind::deleting, .run = run, .stream = *stream});
    for (const Part& part : parts_of_run(db, run)) {
      remove_part(db, run, part.id);
    }
    db.execute("DELETE FROM runs WHERE id = ?", run);
    return true;
  });
}

}  // namespace blaswatch
