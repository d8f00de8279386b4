#pragma once

#include "cli/measuring.h"

// What `blaswatch run` is to measure.
namespace blaswatch::cli {

struct RunPlanOptions {
  std::vector<std::string> cases;
  std::string program;
  const CLI::App* command = nullptr;  // which keeps the words after `--`
  MeasuringOptions measuring;
  std::optional<bool> first_call;  // if the user has said
  bool sequence = false;
  int streams = 1;
};

void add_run_plan_options(CLI::App& command, RunPlanOptions& options);
MeasurementPlan plan_of(const RunPlanOptions& options);

}  // namespace blaswatch::cli
