#include "server/alerts/routes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/alerts/courier.h"
#include "server/alerts/reconcile.h"
#include "server/alerts/replay.h"
#include "server/alerts/state.h"

namespace blaswatch {
namespace {

std::string alert_metrics(Db& db) {
  const auto count = [&db](std::string_view sql) { return db.value<int>(sql).value_or(0); };
  return fmt::format(
      "# HELP blaswatch_open_alerts Alerts that are open, and that nobody has triaged.\n"
      "# TYPE blaswatch_open_alerts gauge\nblaswatch_open_alerts {}\n"
      "# HELP blaswatch_unsent_notifications Messages that a webhook has yet to take.\n"
      "# TYPE blaswatch_unsent_notifications gauge\nblaswatch_unsent_notifications {}\n",
      count("SELECT count(*) FROM alert_states WHERE condition = 'open' AND state = 'open'"),
      count("SELECT count(*) FROM outbox"));
}

}  // namespace

void judge_change(Db& db, const RunChange& change) {
  const Part part = parts_of_run(db, change.run).at(0);
  const bool is_push = change.kind == RunChange::Kind::pushed;
  // A run is excluded before it is deleted.
  if (!is_judged(part) || change.kind == RunChange::Kind::deleting ||
      (is_push && part.is_excluded)) {
    return;
  }
  if (const auto judged = judge_from(db, part)) {
    reconcile_alerts(db, change.stream, judged->histories,
                     is_push && judged->was_newest ? state::kFixed : state::kCleared);
  }
}

void add_alerts(App& app) {
  app.store.on_change(judge_change);
  const auto doorbell = std::make_shared<Doorbell>();
  app.store.after_write([doorbell] { doorbell->ring(); });
  app.services.emplace_back(
      [&app, doorbell] { return std::make_shared<Courier>(app.store, doorbell); });
  app.metrics.emplace_back(alert_metrics);
  add_alert_routes(app);
  add_judging_routes(app);
  add_webhook_routes(app);
}

RequestBody::RequestBody(const Request& request, std::initializer_list<std::string_view> allowed) {
  const nlohmann::json body = request.json();
  for (const auto& [name, value] : body.items()) {
    if (std::ranges::count(allowed, name) == 0) {
      throw Error("the body has a member '{:.40}': it takes only {}", name,
                  fmt::join(allowed, ", "));
    }
    if (value.is_structured() || value.is_boolean()) {
      throw Error("'{}' is no text: give it a JSON string", name);
    }
    if (!value.is_null()) {
      members_[name] = value.is_string() ? value.get<std::string>() : value.dump();
    }
  }
}

std::optional<std::string> RequestBody::find(std::string_view name) const {
  const auto member = members_.find(name);
  return member == members_.end() ? std::nullopt : std::optional(member->second);
}

std::string RequestBody::text(std::string_view name) const {
  if (auto value = find(name)) {
    return std::move(*value);
  }
  throw Error("the body lacks '{}': see /api/v1/openapi.json for what to send", name);
}

}  // namespace blaswatch
