// How long judging a 1,000-case push takes as history grows, in CPU time, beside the time that
// nlohmann/json needs to parse that push.
#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "core/averages.h"
#include "core/report_file.h"
#include "perf/scale/made_up_history.h"
#include "server/alerts/routes.h"
#include "server/store/changes.h"

namespace blaswatch {
namespace {

constexpr int kNights = 3650;
constexpr int kNightsTimed = 96;  // they take in a new release

double cpu_ms(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const std::filesystem::path& database) {
  Store store(database);
  std::vector<double> judging;
  store.on_change([&](Db& db, const RunChange& change) {
    judging.push_back(cpu_ms([&] { judge_change(db, change); }));
  });
  const MadeUpHistory history(kNights);
  fmt::println("| Nights | Median | Slowest | A run 30 nights late | Parsing the report |");
  fmt::println("|---|---|---|---|---|");
  for (int night = 1; night <= kNights; ++night) {
    push_report(store, history.run_of(0, night));
    if (night != 365 && night != kNights) {
      continue;
    }
    const std::vector<double> timed(judging.end() - kNightsTimed, judging.end());
    Report late = history.run_of(0, night - 30);
    late.context[key::kRunId] = "late";
    push_report(store, late);
    const std::string text = format_report(late);
    fmt::println("| {} | {:.1f} ms | {:.1f} ms | {:.0f} ms | {:.1f} ms |", night, median(timed),
                 std::ranges::max(timed), judging.back(),
                 cpu_ms([&] { const auto parsed = nlohmann::json::parse(text); }));
  }
  store.read([](Db& db) {
    fmt::println("Saved histories take {} bytes a case a run.",
                 db.value<double>("SELECT round(sum(length(history)) / ?, 2) FROM saved_histories",
                                  1000.0 * kNights)
                     .value_or(0));
  });
}

}  // namespace
}  // namespace blaswatch

int main() {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("blaswatch-judging-{}", getpid());
  std::filesystem::create_directory(folder);
  blaswatch::measure(folder / "made-up.db");
  std::filesystem::remove_all(folder);
}
