#include "server/alerts/replay.h"

#include <algorithm>
#include <span>

#include "server/alerts/observations.h"

namespace blaswatch {
namespace {

// In runs: how far back a change is followed up, and how far apart histories are kept for that.
constexpr std::int64_t kHorizon = 160;
constexpr std::int64_t kSavedEvery = 16;

struct Place {
  Time date = Time::min();
  Id run = 0;
  auto operator<=>(const Place&) const = default;
};

Place place_of(const Part& part) { return {.date = part.date, .run = part.run}; }

struct Saved {
  Place place;
  std::int64_t runs = 0;
  Histories histories;
};

Saved newest_saved(Db& db, Id stream) {
  for (const auto [date, run, runs, bytes] : db.rows<Time, Id, std::int64_t, std::string_view>(
           "SELECT date, run, runs, history FROM saved_histories WHERE stream = ?"
           " ORDER BY date DESC, run DESC",
           stream)) {
    if (auto histories = Histories::load(bytes)) {
      return {
          .place = {.date = date, .run = run}, .runs = runs, .histories = std::move(*histories)};
    }
  }
  return {};
}

void save(Db& db, Id stream, const Saved& saved, bool is_milestone) {
  // Each further shard of the newest run starts from the one before that run.
  db.execute(
      "DELETE FROM saved_histories WHERE stream = ?1 AND (runs < ?2 OR NOT milestone)"
      " AND rowid IS NOT (SELECT rowid FROM saved_histories WHERE stream = ?1 AND runs < ?3"
      " ORDER BY date DESC, run DESC)",
      stream, saved.runs - kHorizon - kSavedEvery, saved.runs);
  db.execute("REPLACE INTO saved_histories VALUES (?, ?, ?, ?, ?, ?)", stream, saved.place.date,
             saved.place.run, saved.runs, is_milestone, Blob{saved.histories.save()});
}

std::vector<Part> parts_after(Db& db, Id stream, Place place) {
  auto parts = parts_of_stream(db, stream, {.since = place.date, .track_only = false});
  std::erase_if(parts,
                [&](const Part& part) { return !is_judged(part) || place_of(part) <= place; });
  return parts;
}

// Calls `keep` after the last run, and after each that is a milestone.
Saved catch_up(Db& db, Id stream, auto keep) {
  Saved saved = newest_saved(db, stream);
  const std::vector<Part> parts = parts_after(db, stream, saved.place);
  HistoryFeeder feeder(db);
  for (auto first = parts.begin(); first != parts.end();) {
    const auto end =
        std::find_if(first, parts.end(), [&](const Part& p) { return p.run != first->run; });
    feeder.add({first, end}, saved.histories);
    saved.place = place_of(*first);
    saved.runs += first->extends_track ? 1 : 0;
    const bool is_milestone = first->extends_track && saved.runs % kSavedEvery == 0;
    if (is_milestone || end == parts.end()) {
      keep(saved, is_milestone);
    }
    first = end;
  }
  return saved;
}

}  // namespace

bool is_judged(const Part& part) { return part.extends_track || part.is_remeasurement; }

std::optional<Rejudged> judge_from(Db& db, const Part& changed) {
  const auto later = db.value<std::int64_t>(
      "SELECT count(*) FROM (SELECT 1 FROM runs WHERE stream = ? AND (date, id) > (?, ?)"
      " AND extends_track AND excluded IS NULL LIMIT ?)",
      changed.stream, changed.date, changed.run, kHorizon);
  if (later == kHorizon) {
    return std::nullopt;
  }
  db.execute("DELETE FROM saved_histories WHERE stream = ? AND (date, run) >= (?, ?)",
             changed.stream, changed.date, changed.run);
  Saved caught_up = catch_up(db, changed.stream, [&](const Saved& saved, bool is_milestone) {
    save(db, changed.stream, saved, is_milestone);
  });
  return Rejudged{.histories = std::move(caught_up.histories), .was_newest = later == 0};
}

Histories current_histories(Db& db, Id stream) {
  return catch_up(db, stream, [](const Saved& /*saved*/, bool /*is_milestone*/) {}).histories;
}

}  // namespace blaswatch
