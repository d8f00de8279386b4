#include "cli/measuring.h"

#include "cli/answer.h"
#include "cli/flags.h"
#include "collector/library_choice.h"

namespace blaswatch::cli {

void add_library_flag(CLI::App& command, MeasuringOptions& options, const std::string& advice) {
  command
      .add_option(
          "--lib", options.libraries,
          "A version, cpu, or the path of a library, toolkit or Python environment. " + advice)
      ->allow_extra_args(false)
      ->type_name("LIB");
}

void add_device_flag(CLI::App& command, MeasuringOptions& options) {
  command.add_option("--device", options.plan.device, "The GPU's number; 0 by default")
      ->check(CLI::Range(0, kLastDevice).description(""));
}

void add_measuring_flags(CLI::App& command, MeasuringOptions& options) {
  command
      .add_option("--timeout", options.plan.timeout_s,
                  "Give up on a case after this long; by default 30 s, and more for large cases")
      ->check(between(0.1, 1e6))
      ->type_name("SECONDS");
  add_threshold_flag(command, options.threshold);
}

MeasurementPlan plan_without_libraries(const MeasuringOptions& options) {
  MeasurementPlan plan = options.plan;
  plan.judging.threshold = options.threshold.value_or(rules_of(plan.judging.metric).threshold);
  return plan;
}

MeasurementPlan plan_of(const MeasuringOptions& options) {
  MeasurementPlan plan = plan_without_libraries(options);
  plan.libraries = choose_libraries(options.libraries, plan.cases);
  return plan;
}

}  // namespace blaswatch::cli
