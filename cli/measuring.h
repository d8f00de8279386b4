#pragma once

#include "cli/commands.h"
#include "collector/measure.h"

// What the commands that measure share.
namespace blaswatch::cli {

inline constexpr int kLastDevice = 1023;

struct MeasuringOptions {
  std::vector<std::string> libraries{""};  // as typed
  MeasurementPlan plan;
  std::optional<double> threshold;
};

// --lib. `advice` says what giving it again does.
void add_library_flag(CLI::App& command, MeasuringOptions& options, const std::string& advice);
// --device, for one GPU. `run` has its own, which also takes `all`.
void add_device_flag(CLI::App& command, MeasuringOptions& options);
// --timeout and --threshold.
void add_measuring_flags(CLI::App& command, MeasuringOptions& options);

MeasurementPlan plan_without_libraries(const MeasuringOptions& options);
// With its libraries found, or fetched.
MeasurementPlan plan_of(const MeasuringOptions& options);

}  // namespace blaswatch::cli
