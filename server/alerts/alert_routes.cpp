#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "analysis/selector.h"
#include "core/case.h"
#include "core/date.h"
#include "core/text.h"
#include "server/alerts/life_cycle.h"
#include "server/alerts/routes.h"
#include "server/alerts/state.h"

namespace blaswatch {
namespace {

using nlohmann::json;

constexpr std::int64_t kAlertsInPage = 100;
constexpr std::int64_t kMostAlertsInPage = 1000;
// A page ends early once it holds so many cases.
constexpr size_t kMostCasesInPage = 20'000;

// ?1 is a GPU model, ?2 a case, ?3 a run, ?4 a track and ?5 a metric; each may be NULL.
constexpr std::string_view kMatching =
    " FROM alert_states a JOIN streams ON streams.id = stream"
    " WHERE gpu = coalesce(?1, gpu) AND track = coalesce(?4, track) AND metric = coalesce(?5, "
    "metric)"
    " AND (?2 IS NULL OR (a.id, a.condition) IN (SELECT alert, condition FROM alert_cases"
    "      WHERE case_id = (SELECT id FROM cases WHERE name = ?2)))"
    " AND (?3 IS NULL OR (a.id, a.condition) IN (SELECT alert, condition FROM alert_cases"
    "      WHERE first_bad = ?3))";

Alert existing_alert(Db& db, Id id) {
  if (auto alert = find_alert(db, id)) {
    return std::move(*alert);
  }
  throw Refusal(404, "there is no alert {}: see `blaswatch alerts list --state all`", id);
}

std::optional<std::string> gpu_asked_for(Db& db, const Request& request) {
  const auto words = request.find("gpu");
  if (!words) {
    return std::nullopt;
  }
  std::vector<std::string> models;
  std::ranges::transform(streams_of(db), std::back_inserter(models), &Stream::gpu);
  const std::string model = resolve_gpu(models, *words);
  return model.empty() ? std::string(*words) : model;
}

json list_alerts(Db& db, const Request& request) {
  request.require_only(
      {"state", "gpu", "case", "run", "track", "metric", "cases", "limit", "before"});
  const auto gpu = gpu_asked_for(db, request);
  const auto name = request.find("case");
  const auto case_name = name ? std::optional(canonical_name(*name)) : std::nullopt;
  const auto run = request.integer("run");
  const auto track = request.find("track");
  const auto word = request.find("metric");
  const auto metric = word ? std::optional(name_of(parse_metric(*word))) : std::nullopt;
  const auto states = state::parse_list(request.find("state").value_or("all"));
  const auto limit = static_cast<size_t>(std::clamp<std::int64_t>(
      request.integer("limit").value_or(kAlertsInPage), 1, kMostAlertsInPage));
  const Id before = request.integer("before").value_or(std::numeric_limits<Id>::max());

  json answer{{"alerts", json::array()}};
  for (const std::string_view state : state::kAll) {
    answer["counts"][state] = 0;
  }
  for (const auto [state, count] : db.rows<std::string_view, int>(
           fmt::format("SELECT state, count(*){} GROUP BY state", kMatching), gpu, case_name, run,
           track, metric)) {
    answer["counts"][state] = count;
  }
  json& alerts = answer["alerts"];
  size_t cases = 0;
  for (const auto [id] :
       db.rows<Id>(fmt::format("SELECT a.id{} AND state IN (SELECT value FROM json_each(?6))"
                               " AND a.id < ?7 ORDER BY a.id DESC",
                               kMatching),
                   gpu, case_name, run, track, metric, json(states).dump(), before)) {
    if (alerts.size() == limit || cases >= kMostCasesInPage) {
      answer["next"] = alerts.back()["id"];
      break;
    }
    alerts.push_back(alert_json(existing_alert(db, id), request.integer("cases")));
    cases += alerts.back()["cases"].size();
  }
  return answer;
}

Triage triage_of(const Request& request) {
  const RequestBody body(request, {"state", "until", "note", "link"});
  Triage triage{
      .author = request.caller.name, .note = body.find("note"), .link = body.find("link")};
  if (const auto state = body.find("state")) {
    triage.state = to_lower(trim(*state));
  }
  if (const auto until = body.find("until")) {
    triage.until = parse_date(*until);
    if (!triage.until) {
      throw Error("cannot read the date '{}': write it as 2026-05-31", *until);
    }
  }
  return triage;
}

}  // namespace

void add_alert_routes(App& app) {
  app.router.api("GET", "/alerts", Role::read, [&app](const Request& request) {
    return json_response(app.store.read([&](Db& db) { return list_alerts(db, request); }));
  });
  app.router.api("GET", "/alerts/{id}", Role::read, [&app](const Request& request) {
    return json_response(
        alert_json(app.store.read([&](Db& db) { return existing_alert(db, request.id()); })));
  });
  app.router.api("PATCH", "/alerts/{id}", Role::write, [&app](const Request& request) {
    const Triage triage = triage_of(request);
    return json_response(alert_json(app.store.write([&](Db& db) {
      triage_alert(db, existing_alert(db, request.id()), triage);
      return existing_alert(db, request.id());
    })));
  });
}

}  // namespace blaswatch
