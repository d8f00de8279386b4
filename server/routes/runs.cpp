#include "server/store/runs.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/report_verdict.h"
#include "core/context.h"
#include "core/date.h"
#include "core/report_file.h"
#include "server/http/budget.h"
#include "server/routes/routes.h"
#include "server/store/changes.h"
#include "server/store/run_list.h"
#include "server/store/setups.h"

namespace blaswatch {
namespace {

using nlohmann::json;

constexpr std::int64_t kRunsInPage = 100;
constexpr std::int64_t kMostRunsInPage = 1000;

std::vector<Part> existing_parts(Db& db, Id run) {
  auto parts = parts_of_run(db, run);
  if (parts.empty()) {
    throw no_such_run(run);
  }
  return parts;
}

json run_json(Db& db, const std::vector<Part>& parts) {
  const Part& first = parts.front();
  int cases = 0;
  int failures = 0;
  for (const Part& part : parts) {
    cases += part.cases;
    failures += part.failures;
  }
  json run{{"id", std::to_string(first.run)},
           {"date", format_date(first.date)},
           {"context", completed(context_of_run(db, first.run))},
           {"cases", cases},
           {"failures", failures},
           {"extends_track", first.extends_track},
           {"excluded", first.is_excluded}};
  if (const auto reason = exclusion_of(db, first.run)) {
    run["excluded_because"] = *reason;
  }
  const Shards shards = shards_of(pieces_of(db, first.run));
  if (shards.count > 0) {
    run["shards"] = shards.count;
  }
  if (!shards.missing.empty()) {
    run["missing_shards"] = shards.missing;
  }
  return run;
}

json run_in_full(App& app, Db& db, Id id) {
  const auto parts = existing_parts(db, id);
  json run = run_json(db, parts);
  run["failed"] = json::array();
  for (const Part& part : parts) {
    run["parts"].push_back({{"id", std::to_string(part.id)},
                            {"context", context_of_part(db, part.id)},
                            {"cases", part.cases},
                            {"failures", part.failures}});
    if (part.failures == 0) {
      continue;
    }
    const Results results = app.archives.results_of(db, part.id);
    for (const Result& result : *results) {
      if (result.failure) {
        run["failed"].push_back({{"case", result.name},
                                 {"kind", result.failure->kind_name()},
                                 {"failure", result.failure->message()}});
        if (is_in_place(result.name)) {
          run["failed"].back()["in_place"] = true;
        }
      }
    }
  }
  return run;
}

json list_runs(App& app, Db& db, const Request& request) {
  request.require_only({"selector", "limit", "cursor"});
  const auto limit =
      std::clamp<std::int64_t>(request.integer("limit").value_or(kRunsInPage), 1, kMostRunsInPage);
  const auto selector = request.find("selector");
  const RunPage page =
      page_of_runs(db, app.archives, selector ? Selector::parse(*selector) : Selector(),
                   request.find("cursor"), limit);
  json answer{{"runs", json::array()}};
  for (const Id run : page.runs) {
    answer["runs"].push_back(run_json(db, parts_of_run(db, run)));
  }
  if (page.next) {
    answer["next"] = *page.next;
  }
  return answer;
}

Response download(Db& db, const Request& request) {
  const auto parts = existing_parts(db, request.id());
  const auto part = request.integer("part");
  if (part && std::ranges::find(parts, *part, &Part::id) == parts.end()) {
    throw Refusal(404, "run {0} has no part {1}: see /runs/{0}", request.id(), *part);
  }
  return {.body = format_report(part ? report_of_part(db, *part) : report_of_run(db, request.id())),
          .headers = {{"Content-Disposition",
                       fmt::format("attachment; filename=\"run-{}.json\"", request.id())}}};
}

Response push(App& app, const Request& request) {
  Report report = parse_report(request.body);
  override_context(report.context, request.query);
  const Admission pushed = push_report(app.store, std::move(report));
  return json_response({{"id", std::to_string(pushed.run)}, {"outcome", name_of(pushed.outcome)}},
                       pushed.outcome == Admission::Outcome::stored ? 201 : 200);
}

}  // namespace

Refusal no_such_run(Id run) { return {404, "there is no run {}: see `blaswatch runs list`", run}; }

void add_run_routes(App& app) {
  // A whole report takes several times its size in memory.
  const auto reports = std::make_shared<Budget>(2);
  Router& router = app.router;
  router
      .api("POST", "/runs", Role::write,
           [&app, reports](const Request& request) {
             const auto turn = reports->take(1);
             return push(app, request);
           })
      .most_body_bytes = kMostReportBytes;
  router.api("GET", "/runs", Role::read, [&app](const Request& request) {
    return json_response(app.store.read([&](Db& db) { return list_runs(app, db, request); }));
  });
  router.api("GET", "/runs/{id}", Role::read, [&app](const Request& request) {
    return json_response(
        app.store.read([&](Db& db) { return run_in_full(app, db, request.id()); }));
  });
  router.api("GET", "/runs/{id}/report", Role::read, [&app, reports](const Request& request) {
    const auto turn = reports->take(1);
    return app.store.read([&](Db& db) { return download(db, request); });
  });
  router.api("DELETE", "/runs/{id}", Role::admin, [&app](const Request& request) {
    if (!delete_run(app.store, request.id())) {
      throw no_such_run(request.id());
    }
    return json_response({{"id", std::to_string(request.id())}});
  });
}

}  // namespace blaswatch
