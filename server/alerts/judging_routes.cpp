#include <nlohmann/json.hpp>
#include <set>

#include "analysis/compare.h"
#include "render/render.h"
#include "server/alerts/judgement.h"
#include "server/alerts/reconcile.h"
#include "server/alerts/replay.h"
#include "server/alerts/routes.h"
#include "server/alerts/state.h"
#include "server/alerts/thresholds.h"
#include "server/routes/routes.h"
#include "server/store/changes.h"

// What runs are judged by, and how they stand.
namespace blaswatch {
namespace {

using nlohmann::json;

constexpr size_t kLongestReason = 500;

std::vector<Part> parts_asked_for(Db& db, const Request& request) {
  std::vector<Part> parts = parts_of_run(db, request.id());
  if (const auto shard = request.find("shard")) {
    std::set<Id> own;
    for (const Piece& piece : pieces_of(db, request.id())) {
      own.insert(piece.shard == *shard ? piece.handle : 0);
    }
    std::erase_if(parts, [&](const Part& part) { return !own.contains(part.id); });
  }
  if (parts.empty()) {
    throw no_such_run(request.id());
  }
  if (!is_judged(parts.front()) || parts.front().is_excluded) {
    throw Refusal(409, "run {} is excluded, or not its session's first library: use /compare",
                  request.id());
  }
  return parts;
}

Response judgement(Db& db, const Request& request) {
  request.require_only({"shard", "fail_on", "format"});
  const Format format = parse_format(request.find("format").value_or("json"));
  const auto failing = state::parse_list(request.find("fail_on").value_or(state::kOpen));
  Comparison judged = judgement_of(db, parts_asked_for(db, request), failing);
  // A shard's job answers for its own cases, since the others may still be queued.
  if (!request.find("shard")) {
    allow_for_missing(judged, shards_of(pieces_of(db, request.id())));
  }
  return {.content_type = std::string(media_type_of(format)), .body = render(judged, format)};
}

Response set_exclusion(App& app, Id run, const std::optional<std::string>& reason) {
  if (reason && reason->size() > kLongestReason) {
    throw Error("the reason is over {} bytes long: shorten it", kLongestReason);
  }
  if (!exclude_run(app.store, run, reason)) {
    throw no_such_run(run);
  }
  return json_response({{"id", std::to_string(run)}, {"excluded", reason.has_value()}});
}

Response list_thresholds(Db& db) {
  json answer{{"default", kDefaultThreshold}, {"thresholds", json::array()}};
  const Thresholds thresholds(db);
  for (const auto& [pattern, threshold] : thresholds.rules()) {
    answer["thresholds"].push_back({{"pattern", pattern}, {"threshold", threshold}});
  }
  return json_response(answer);
}

// Alerts that no longer reach their threshold clear at once. A lower one counts from the next run.
Response apply_thresholds(Db& db) {
  for (const Stream& stream : streams_of(db)) {
    reconcile_alerts(db, stream.id, current_histories(db, stream.id), state::kCleared);
  }
  return list_thresholds(db);
}

}  // namespace

void add_judging_routes(App& app) {
  Router& router = app.router;
  router.api("GET", "/runs/{id}/judgement", Role::read, [&app](const Request& request) {
    return app.store.read([&](Db& db) { return judgement(db, request); });
  });
  router.api("GET", "/runs/{id}/doubts", Role::read, [&app](const Request& request) {
    return json_response({{"cases", app.store.read([&](Db& db) {
                             return cases_in_doubt(db, parts_asked_for(db, request));
                           })}});
  });
  router.api("PUT", "/runs/{id}/exclusion", Role::write, [&app](const Request& request) {
    const std::string reason = RequestBody(request, {"reason"}).find("reason").value_or("");
    return set_exclusion(app, request.id(),
                         reason.empty() ? "excluded by " + request.caller.name : reason);
  });
  router.api("DELETE", "/runs/{id}/exclusion", Role::write, [&app](const Request& request) {
    return set_exclusion(app, request.id(), std::nullopt);
  });
  router.api("GET", "/thresholds", Role::read,
             [&app](const Request& /*request*/) { return app.store.read(list_thresholds); });
  router.api("PUT", "/thresholds", Role::write, [&app](const Request& request) {
    const RequestBody body(request, {"pattern", "threshold"});
    return app.store.write([&](Db& db) {
      set_threshold(db, body.text("pattern"), parse_threshold(body.text("threshold")));
      return apply_thresholds(db);
    });
  });
  router.api("DELETE", "/thresholds", Role::write, [&app](const Request& request) {
    return app.store.write([&](Db& db) {
      if (!remove_threshold(db, request.text("pattern"))) {
        throw Refusal(404, "no threshold has the pattern '{}': see `blaswatch alerts thresholds`",
                      request.text("pattern"));
      }
      return apply_thresholds(db);
    });
  });
}

}  // namespace blaswatch
