#include "cli/run_plan.h"

#include <fmt/ranges.h>

namespace blaswatch::cli {

void add_run_plan_options(CLI::App& command, RunPlanOptions& options) {
  command.add_option("CASE|SUITE", options.cases,
                     fmt::format("Cases, suite files, or built-in suites ({}); else `default`",
                                 fmt::join(built_in_suite_names(), ", ")));
  add_library_flag(command, options.measuring, "Give it again to compare others with the first");
  command
      .add_option("--rounds", options.measuring.plan.rounds,
                  "Exactly so many rounds, not as many as needed")
      ->check(CLI::Range(1, 100).description(""));
  add_measuring_flags(command, options.measuring);
}

MeasurementPlan plan_of(const RunPlanOptions& options) {
  Suite suite = load_suite(options.cases);
  MeasurementPlan plan = plan_of(options.measuring);
  for (const SuiteEntry& entry : suite) {
    plan.cases.push_back(entry.name);
  }
  if (is_workload(suite)) {
    plan.judging.workload = std::move(suite);
  }
  return plan;
}

}  // namespace blaswatch::cli
