#include "server/store/export.h"

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "core/date.h"
#include "core/error.h"
#include "core/report_file.h"
#include "core/text.h"
#include "server/store/changes.h"
#include "server/store/runs.h"
#include "server/store/workloads.h"

namespace blaswatch {

namespace fs = std::filesystem;

namespace {

constexpr unsigned kMostThreads = 8;  // each holds a report

}  // namespace

Exported export_runs(const fs::path& database, const fs::path& folder) {
  Store store(database, Db::Access::write);
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem || !fs::is_empty(folder)) {
    throw Error("cannot export to {}: {}: name a new folder", folder.string(),
                problem ? to_lower(problem.message()) : "it is not empty");
  }
  return store.read([&](Db& db) {
    Exported count;
    // Zipping takes most of the time.
    const size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
    std::deque<std::future<void>> writing;
    const auto finish_all_but = [&](size_t left) {
      for (; writing.size() > left; writing.pop_front()) {
        writing.front().get();
      }
    };
    for (const auto [part, run, received] :
         db.rows<Id, Id, Time>("SELECT id, run, received FROM parts ORDER BY id")) {
      Report report = report_of_part(db, part);
      if (value_of(report.context, key::kDate).empty()) {
        report.context[key::kReceived] = format_date(received);
      }
      if (const auto reason = exclusion_of(db, run)) {
        report.context[key::kExcluded] = *reason;
      }
      finish_all_but(threads - 1);
      writing.push_back(std::async(std::launch::async, write_report,
                                   folder / fmt::format("{:08}-run-{}.json.gz", part, run),
                                   std::move(report)));
      ++count.reports;
    }
    finish_all_but(0);
    for (const WorkloadEntry& entry : list_workloads(db)) {
      write_file(folder / (entry.name + ".workload"), workload_text(db, entry.name).value_or(""));
      ++count.workloads;
    }
    return count;
  });
}

}  // namespace blaswatch
