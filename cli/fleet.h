#pragma once

#include <optional>
#include <string>

#include "cli/commands.h"
#include "collector/job.h"
#include "core/shard.h"

// How `blaswatch run` spreads a suite over nodes and devices.
namespace blaswatch::cli {

struct FleetOptions {
  std::optional<Shard> shard;
  std::string run_id;
  bool all_devices = false;

  [[nodiscard]] bool comes_in_parts() const { return shard || all_devices; }
};

// --shard and --run-id, and in the place of the command's --device one that also takes `all`.
void add_fleet_flags(CLI::App& command, FleetOptions& options, int& device);

// Narrows the plan to this job's shard. Gives the run's id, or "" if no other job need know it.
std::string take_shard(const FleetOptions& options, MeasurementPlan& plan);

// Says in each report which run it is part of, and which part; then lays `settings` over that.
void label_reports(const FleetOptions& options, std::string run_id, const Context& settings,
                   Job& job);

}  // namespace blaswatch::cli
