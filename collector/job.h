#pragma once

#include <span>
#include <string>
#include <vector>

#include "collector/measure.h"
#include "collector/node.h"

namespace blaswatch {

// Some of a job's cases, measured on one device.
struct DeviceShare {
  int device = 0;
  std::vector<Report> reports;  // one for each library
};

using ModelShares = std::vector<DeviceShare>;

// What one `blaswatch run` has measured.
struct Job {
  std::vector<ModelShares> models;  // each has every case, in one of its shares
  // By model, what Ctrl-C or a failing device cut short: worth keeping, but not judging.
  std::vector<ModelShares> unfinished;
  bool interrupted = false;
  std::vector<std::string> errors;  // each fails the job, whatever its verdict
};

// The plan for some of its cases. A workload is then judged by those alone.
MeasurementPlan narrowed(MeasurementPlan plan, std::vector<std::string> cases);

// Measures on all of the node's devices at once. Those of one model share the plan's cases, and
// take over the cases of one that fails.
Job measure_job(const MeasurementPlan& plan, const Node& node);

// Model by model, and share by share.
std::vector<Report> all_reports(std::span<const ModelShares> models);
// One report for each library.
std::vector<Report> joined_reports(const ModelShares& shares);

}  // namespace blaswatch
