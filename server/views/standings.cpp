#include "server/views/standings.h"

#include <ranges>
#include <set>
#include <thread>

#include "render/json_fields.h"
#include "server/alerts/thresholds.h"
#include "server/views/ahead.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

// Any run of the model counts, since older nights tell how noisy a case is.
std::string basis_of(Db& db, const Slice& slice) {
  const auto revision = db.value<Id>(
      "SELECT sum(revision) FROM streams WHERE gpu = ? AND program = ?", slice.gpu, slice.program);
  std::string basis = std::to_string(revision.value_or(0));
  const Thresholds thresholds(db);
  for (const Thresholds::Rule& rule : thresholds.rules()) {
    basis += fmt::format("{:?}={}", rule.pattern, rule.threshold);
  }
  return basis;
}

void write_standing(JsonWriter& field, const Move& move, MoveVerdict standing) {
  field("gpu", std::string_view(move.next->gpu));
  field("program", move.next->program);
  field("release", move.next->release.id());
  field("base", move.base->release.id());
  field("verdict", standing.verdict);
  field("ratio", standing.ratio);
  field("counts", Counts{&standing.counts});
  field("wrong_in_both", standing.wrong_in_both);
}

}  // namespace

Standings::Standings(App& app)
    : app_(&app), work_again_(work_ahead(app, std::bind_front(&Standings::keep_ready, this))) {}

MoveVerdict Standings::standing_of(Db& db, const Move& move,
                                   const std::function<MoveVerdict(const Move&)>& judge) {
  const auto& [base, next] = move;
  const std::string basis = basis_of(db, *next);
  std::unique_lock finding(mutex_);
  Remembered& known = known_[{next->program, next->gpu, base->release.id(), next->release.id()}];
  finding.unlock();
  const std::scoped_lock lock(known.mutex);
  if (known.basis != basis) {
    known.standing = judge(move);
    known.basis = basis;
  }
  return known.standing;
}

void Standings::prepare(const MovesAsked& asked, const std::stop_token& stop) {
  app_->store.read([&](Db& db) {
    const Archive archive = app_->archives.open_all(db);
    const auto slices = slices_of(archive);
    const auto moves = moves_in(archive, slices, asked);
    MoveJudge judge(db, archive);
    for (const Move& move : std::views::reverse(moves)) {
      if (!stop.stop_requested()) {
        standing_of(db, move, std::ref(judge));
      }
    }
  });
}

// What the overview opens with; and once somebody has opened it, each release to come from.
void Standings::keep_ready(const std::stop_token& stop) {
  prepare({}, stop);
  if (!is_watched_) {
    return;
  }
  std::set<LibraryRelease> releases;
  app_->store.read([&](Db& db) {
    for (const Slice& slice : slices_of(app_->archives.open_all(db))) {
      releases.insert(slice.release);
    }
  });
  for (const LibraryRelease& release : std::views::reverse(releases)) {
    prepare({.against = release.id()}, stop);
  }
}

Response Standings::answer(const Request& request) {
  if (!is_watched_.exchange(true)) {
    work_again_();
  }
  MovesAsked asked{.against = std::string(request.find("against").value_or(""))};
  asked.newest = request.integer("newest").value_or(asked.newest);
  // Joined after the read has ended, since it may be waiting for that connection.
  std::jthread helper;
  return app_->store.read([&](Db& db) {
    const Archive archive = app_->archives.open_all(db);
    const auto slices = slices_of(archive);
    const auto moves = moves_in(archive, slices, asked);
    MoveJudge judge(db, archive);
    const auto judge_with_help = [&](const Move& move) {
      if (!helper.joinable()) {
        helper = in_background([&](const std::stop_token& stop) { prepare(asked, stop); });
      }
      return judge(move);
    };
    return json_response([&](JsonWriter& field) {
      field("standings", json_objects(moves, [&](const Move& move) {
              write_standing(field, move, standing_of(db, move, judge_with_help));
            }));
    });
  });
}

}  // namespace blaswatch
