#pragma once

#include <string>
#include <vector>

#include "cli/run_plan.h"

// Libraries that `blaswatch run` reports on, but that must never fail the job.
namespace blaswatch::cli {

void add_preview_flag(CLI::App& command, std::vector<std::string>& words);

// Adds the libraries that `words` name to the plan's. Gives a sentence for each that it leaves out,
// as one that cannot be fetched, does not start on `device`, or is measured anyway.
std::vector<std::string> add_previews(const std::vector<std::string>& words, int device,
                                      MeasurementPlan& plan);

}  // namespace blaswatch::cli
