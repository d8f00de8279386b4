#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "analysis/compare.h"
#include "analysis/upgrade.h"
#include "analysis/wording.h"
#include "core/text.h"
#include "render/render.h"
#include "server/alerts/thresholds.h"
#include "server/http/budget.h"
#include "server/routes/routes.h"
#include "server/routes/verdict_memory.h"
#include "server/store/run_noise.h"
#include "server/store/runs.h"

namespace blaswatch {
namespace {

void drop_kernels(Comparison& comparison) {
  for (CaseComparison& compared : comparison.cases) {
    for (auto* const side : {&compared.base, &compared.next}) {
      if (*side) {
        (*side)->kernels = nullptr;
      }
    }
  }
}

void drop_kernels(UpgradeAnswer& answer) {
  for (GpuUpgrade& upgrade : answer.gpus) {
    drop_kernels(upgrade.comparison);
  }
}

Response rendered(auto answer, const Request& request) {
  const Format format = parse_format(request.find("format").value_or("json"));
  if (request.flag("compact") && format == Format::json) {
    drop_kernels(answer);
  }
  return {.content_type = std::string(media_type_of(format)), .body = render(answer, format)};
}

// A program's own benchmarks never meet another's, nor cuBLAS's cases. Unless one is named, the
// runs that fit `base` say which is meant.
Archive of_one_program(Archive archive, std::string_view named, const Selector& base) {
  const auto program_of = [](const RunHead* run) { return value_of(run->context, key::kProgram); };
  std::set<std::string_view> programs{named};
  if (named.empty() &&
      std::ranges::any_of(archive.runs, [&](auto* run) { return !program_of(run).empty(); })) {
    programs.clear();
    std::ranges::transform(matching_runs(archive.runs, base),
                           std::inserter(programs, programs.end()), program_of);
  }
  if (programs.size() > 1 && !programs.contains("")) {
    throw Error("the programs {} have runs that match: add program= to choose",
                list_some(programs));
  }
  const std::string_view chosen = programs.empty() ? "" : *programs.begin();
  std::erase_if(archive.runs, [&](const RunHead* run) { return program_of(run) != chosen; });
  return archive;
}

std::string_view term_of(const Selector& selector, std::string_view name) {
  const auto term = std::ranges::find(selector.terms, name, &Selector::Term::key);
  return term == selector.terms.end() ? std::string_view() : term->value;
}

Archive archive_for(App& app, Db& db, const std::array<Selector, 2>& sides) {
  Archive archive = app.archives.open_all(db, sides);
  const auto is_exact = [](const Selector& side) {
    return !term_of(side, "id").empty() || !term_of(side, key::kProgram).empty();
  };
  if (std::ranges::all_of(sides, is_exact)) {
    return archive;
  }
  return of_one_program(std::move(archive), "", sides.at(is_exact(sides[1]) ? 1 : 0));
}

Response compare_runs(App& app, Db& db, const Request& request) {
  request.require_only(
      {"base", "new", "metric", "workload", "threshold", "limit", "compact", "format"});
  const std::array sides{Selector::parse(request.text("base")),
                         Selector::parse(request.text("new"))};
  return rendered(compare(archive_for(app, db, sides), sides[0], sides[1], options_of(db, request)),
                  request);
}

Response ask_upgrade(App& app, VerdictMemory& memory, Db& db, const Request& request) {
  request.require_only({"from", "to", "gpu", "program", "metric", "workload", "threshold", "limit",
                        "compact", "format"});
  const UpgradeQuestion question{.from = VersionQuery::parse(request.text("from")),
                                 .to = VersionQuery::parse(request.text("to")),
                                 .gpu = std::string(request.find("gpu").value_or(""))};
  Archive whole = app.archives.open_all(db);
  const RunHeads all = whole.runs;
  const Archive archive =
      of_one_program(std::move(whole), request.find("program").value_or(""), {});
  CompareOptions options = options_of(db, request);
  memory.lend_to(options, db);
  UpgradeAnswer answer = answer_upgrade(archive, question, options);
  point_to_other_runs(answer, question, archive.runs, all);
  return rendered(std::move(answer), request);
}

}  // namespace

CompareOptions options_of(Db& db, const Request& request) {
  CompareOptions options{.run_noise_of = RunNoise(db), .limit = request.integer("limit")};
  options.metric = parse_metric(request.find("metric").value_or("time"));
  options.threshold = rules_of(options.metric).threshold;
  if (const auto threshold = request.find("threshold")) {
    options.threshold = parse_threshold(*threshold);
  } else if (Thresholds by_pattern(db); !by_pattern.rules().empty()) {
    options.threshold_of = std::move(by_pattern);
  }
  const auto name = request.find("workload");
  if (request.method == "POST") {
    options.workload = parse_suite(request.body, name.value_or("the workload"));
  } else if (name) {
    options.workload = parse_suite(existing_workload(db, *name), *name);
  }
  return options;
}

void add_comparison_routes(App& app) {
  const Handler compare_handler = [&app](const Request& request) {
    return app.store.read([&](Db& db) { return compare_runs(app, db, request); });
  };
  const Handler upgrade_handler = [&app, memory = std::make_shared<VerdictMemory>(),
                                   fleets = std::make_shared<Budget>(1)](const Request& request) {
    // An answer for every GPU model takes the memory of as many comparisons.
    const auto turn = request.find("gpu") ? nullptr : fleets->take(1);
    return app.store.read([&](Db& db) { return ask_upgrade(app, *memory, db, request); });
  };
  // POST asks the same, of a workload that is not stored.
  for (const char* method : {"GET", "POST"}) {
    app.router.api(method, "/compare", Role::read, compare_handler).most_body_bytes =
        kMostWorkloadBytes;
    app.router.api(method, "/upgrade", Role::read, upgrade_handler).most_body_bytes =
        kMostWorkloadBytes;
  }
}

}  // namespace blaswatch
