#include "server/app.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/date.h"
#include "core/text.h"
#include "server/store/changes.h"
#include "server/store/runs.h"
#include "tests/server/scratch_database.h"

namespace blaswatch {
namespace {

using testing::UnorderedElementsAre;
using Server = ScratchDatabase;

Report made_up_report() {
  return {.context = {{"tag", "x"}}, .results = {{.name = "a", .rounds = {{.time_us = 1}}}}};
}

int rows_of_runs(Db& db) {
  int rows = 0;
  for (const char* table : {"runs", "parts", "contexts", "results", "tags", "points"}) {
    rows += db.value<int>(fmt::format("SELECT count(*) FROM {}", table)).value_or(0);
  }
  return rows;
}

TEST_F(Server, HasJustTheRoutesAndRolesOfItsOpenApiDocument) {
  const App app(path);
  std::set<std::string> served;
  for (const Route& route : app.router.routes()) {
    if (route.path.starts_with(kApiRoot)) {
      served.insert(
          fmt::format("{} {} {}", to_lower(route.method), route.path, name_of(route.role)));
    }
  }
  std::set<std::string> documented;
  const auto document = nlohmann::json::parse(read_file(PROJECT_DIR "/schema/openapi.json"));
  for (const auto& [route, operations] : document.at("paths").items()) {
    for (const auto& [method, operation] : operations.items()) {
      documented.insert(
          fmt::format("{} {}{} {}", method, kApiRoot, route, operation.value("x-role", "")));
    }
  }
  EXPECT_THAT(served, testing::ContainerEq(documented));
}

TEST_F(Server, StoresNothingOfAPushWhoseHookFails) {
  Store store(path);
  store.on_change([](Db& /*db*/, const RunChange& /*change*/) { throw Error("no"); });
  EXPECT_THROW(push_report(store, made_up_report()), Error);
  EXPECT_EQ(store.read(rows_of_runs), 0);
}

TEST_F(Server, ChoosesAmongFewRunsThoughEachHasItsOwnCardAndHost) {
  App app(path);
  const auto push = [&](int month, const std::string& card, const char* version) {
    Report report = made_up_report();
    report.context = {{key::kDate, format_date(Time(std::chrono::days(31 * month)))},
                      {key::kGpuId, card},
                      {key::kHostName, fmt::format("pod-{}", month)},
                      {key::kBlasVersion, version}};
    return std::to_string(push_report(app.store, report).run);
  };
  const auto choice = [&](const std::vector<Selector>& selectors) {
    return app.store.read([&](Db& db) {
      const Archive archive = app.archives.open_all(db, selectors);
      std::vector<std::string> ids;
      std::ranges::transform(archive.runs, std::back_inserter(ids), &RunHead::id);
      return ids;
    });
  };
  const std::string before = push(0, "lasting", "1.0");
  for (int month = 1; month <= 20; ++month) {
    push(month, fmt::format("passing-{}", month), "1.0");
  }
  EXPECT_THAT(choice({}), UnorderedElementsAre("18", "19", "20", "21"));
  EXPECT_THAT(choice({Selector::parse("host=pod-2")}), testing::Contains("3"));
  const std::string after = push(21, "lasting", "2.0");
  EXPECT_THAT(choice({}), UnorderedElementsAre(before, "18", "19", "20", "21", after));
}

TEST_F(Server, LeavesNoRowOfADeletedRun) {
  App app(path);
  const Id run = push_report(app.store, made_up_report()).run;
  EXPECT_EQ(app.store.read([&](Db& db) { return report_of_run(db, run); }), made_up_report());
  EXPECT_TRUE(delete_run(app.store, run));
  EXPECT_EQ(app.store.read(rows_of_runs), 0);
}

}  // namespace
}  // namespace blaswatch
