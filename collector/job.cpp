#include "collector/job.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <future>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "collector/interrupt.h"
#include "collector/progress.h"
#include "core/error.h"
#include "core/report_parts.h"
#include "core/shard.h"

namespace blaswatch {
namespace {

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(items));
}

// Also where it ends with nothing measured.
Measurement measure_on(MeasurementPlan plan, int device) {
  plan.device = device;
  Progress::label_thread(plan.devices_at_once > 1 ? fmt::format("Device {}: ", device) : "");
  try {
    return measure(plan);
  } catch (const Interrupted&) {
    return {.interrupted = true};
  } catch (const Error& problem) {
    return {.error = problem.what()};
  }
}

void set_everywhere(ModelShares& shares, const char* name, const std::string& value) {
  for (DeviceShare& share : shares) {
    for (Report& report : share.reports) {
      report.context[name] = value;
    }
  }
}

// The work of one model's devices.
struct Team {
  std::vector<int> devices;       // that have not failed
  std::vector<std::string> left;  // to measure
  ModelShares done;
  ModelShares unfinished;
  std::vector<std::string> errors;
  bool interrupted = false;
};

void share_out(const MeasurementPlan& plan, Team& team) {
  const std::vector<int> devices = team.devices;
  const auto shares = split_evenly(team.left, std::min(devices.size(), team.left.size()));
  team.left.clear();
  std::vector<std::future<Measurement>> running;
  running.reserve(shares.size());
  for (size_t at = 0; at < shares.size(); ++at) {
    running.push_back(
        std::async(std::launch::async, measure_on, narrowed(plan, shares[at]), devices[at]));
  }
  for (size_t at = 0; at < shares.size(); ++at) {
    Measurement measurement = running[at].get();
    if (!measurement.reports.empty()) {
      (measurement.ended_early() ? team.unfinished : team.done)
          .push_back({.device = devices[at], .reports = std::move(measurement.reports)});
    }
    if (measurement.ended_early()) {
      append(team.left, shares[at]);
      std::erase(team.devices, devices[at]);
    }
    if (!measurement.error.empty()) {
      team.errors.push_back(plan.devices_at_once > 1
                                ? fmt::format("device {}: {}", devices[at], measurement.error)
                                : measurement.error);
    }
    team.interrupted |= measurement.interrupted;
  }
}

Team measure_model(const MeasurementPlan& plan, std::vector<int> devices) {
  Team team{.devices = std::move(devices), .left = plan.cases};
  share_out(plan, team);
  while (!team.left.empty() && !team.devices.empty() && !team.interrupted) {
    spdlog::warn("Other devices take over the cases of {}", team.errors.back());
    share_out(plan, team);
  }
  if (!team.done.empty()) {
    set_everywhere(team.done, key::kSessionId,
                   std::string(value_of(team.done[0].reports[0].context, key::kSessionId)));
  }
  if (!team.left.empty()) {  // so none of it may pass for the whole
    set_everywhere(team.done, key::kInterrupted, "true");
    append(team.unfinished, std::exchange(team.done, {}));
  }
  return team;
}

}  // namespace

MeasurementPlan narrowed(MeasurementPlan plan, std::vector<std::string> cases) {
  plan.cases = std::move(cases);
  if (auto& workload = plan.judging.workload) {
    const std::unordered_set<std::string_view> kept(plan.cases.begin(), plan.cases.end());
    std::erase_if(*workload, [&](const SuiteEntry& entry) { return !kept.contains(entry.name); });
  }
  return plan;
}

Job measure_job(const MeasurementPlan& plan, const Node& node) {
  const InterruptWatch watch;  // outlives those of the devices, which end in any order
  MeasurementPlan shared = plan;
  shared.devices_at_once = 0;
  for (const auto& devices : node.models) {
    shared.devices_at_once += static_cast<int>(std::min(devices.size(), plan.cases.size()));
  }
  std::vector<std::future<Team>> running;
  running.reserve(node.models.size());
  for (const auto& devices : node.models) {
    running.push_back(std::async(std::launch::async, measure_model, std::cref(shared), devices));
  }
  Job job{.errors = node.errors};
  for (auto& model : running) {
    Team team = model.get();
    if (!team.done.empty()) {
      job.models.push_back(std::move(team.done));
    }
    if (!team.unfinished.empty()) {
      job.unfinished.push_back(std::move(team.unfinished));
    }
    append(job.errors, std::move(team.errors));
    job.interrupted |= team.interrupted;
  }
  return job;
}

std::vector<Report> all_reports(std::span<const ModelShares> models) {
  std::vector<Report> reports;
  for (const ModelShares& shares : models) {
    for (const DeviceShare& share : shares) {
      append(reports, share.reports);
    }
  }
  return reports;
}

std::vector<Report> joined_reports(const ModelShares& shares) {
  std::vector<Report> reports;
  for (size_t library = 0; library < shares.front().reports.size(); ++library) {
    std::vector<Report> parts;
    for (const DeviceShare& share : shares) {
      parts.push_back(share.reports[library]);
    }
    reports.push_back(joined(parts));
  }
  return reports;
}

}  // namespace blaswatch
