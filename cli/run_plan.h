#pragma once

#include "cli/measuring.h"

// What `blaswatch run` is to measure.
namespace blaswatch::cli {

struct RunPlanOptions {
  std::vector<std::string> cases{"default"};
  MeasuringOptions measuring;
};

void add_run_plan_options(CLI::App& command, RunPlanOptions& options);
MeasurementPlan plan_of(const RunPlanOptions& options);

}  // namespace blaswatch::cli
