#include "cli/fleet.h"

#include <spdlog/spdlog.h>

#include "analysis/shards.h"
#include "analysis/wording.h"
#include "cli/measuring.h"
#include "collector/run_id.h"
#include "core/context.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch::cli {
namespace {

void label_shares(const FleetOptions& options, const std::string& run_id, const Context& settings,
                  ModelShares& shares, bool are_whole) {
  for (size_t part = 0; part < shares.size(); ++part) {
    for (size_t library = 0; library < shares[part].reports.size(); ++library) {
      Context& context = shares[part].reports[library].context;
      context[key::kRunId] = library == 0 ? run_id : fmt::format("{}-{}", run_id, library);
      if (options.shard || shares.size() > 1) {
        context[key::kShard] = options.shard.value_or(Shard()).text();
      }
      if (are_whole && shares.size() > 1) {
        context[key::kShardPart] = fmt::format("{}/{}", part + 1, shares.size());
      }
      override_context(context, settings);
    }
  }
}

}  // namespace

void add_fleet_flags(CLI::App& command, FleetOptions& options, int& device) {
  command
      .add_option_function<std::string>(
          "--device",
          [&options, &device](const std::string& word) {
            options.all_devices = to_lower(word) == "all";
            device = options.all_devices ? 0 : to_number<int>(word).value_or(-1);
            if (device < 0 || device > kLastDevice) {
              throw Error(
                  "--device {}: give one GPU's number, or all; CUDA_VISIBLE_DEVICES picks several",
                  word);
            }
          },
          "The GPU's number, 0 by default; or all, to share the cases among every visible GPU")
      ->type_name("N|all");
  command
      .add_option_function<std::string>(
          "--shard", [&options](const auto& text) { options.shard = Shard::parse(text); },
          "Measure only share I of N even ones, which become one run on the server")
      ->type_name("I/N");
  command
      .add_option("--run-id", options.run_id,
                  "The name that a run's shards share; by default from the scheduler's job")
      ->type_name("ID")
      ->envname("BLASWATCH_RUN_ID");
}

std::string take_shard(const FleetOptions& options, MeasurementPlan& plan) {
  parse_settings(std::vector{fmt::format("{}={}", key::kRunId, options.run_id)});  // its limits
  if (!options.shard) {
    return options.run_id;
  }
  const Shard& shard = *options.shard;
  const size_t cases = plan.cases.size();
  if (shard.count > cases) {
    throw Error("{} cannot fill {} shards: take at most {}", count_of(cases, "case"), shard.count,
                cases);
  }
  std::string run_id = options.run_id.empty() ? shared_run_id(plan.cases, shard) : options.run_id;
  plan = narrowed(plan, split_evenly(plan.cases, shard.count)[shard.index - 1]);
  spdlog::info("Shard {} of run {:?}: {} of {}", shard.text(), run_id, plan.cases.size(),
               count_of(cases, "case"));
  return run_id;
}

void label_reports(const FleetOptions& options, std::string run_id, const Context& settings,
                   Job& job) {
  for (auto* models : {&job.models, &job.unfinished}) {
    for (ModelShares& shares : *models) {
      if (run_id.empty()) {
        run_id = value_of(shares.front().reports.front().context, key::kSessionId);
      }
      label_shares(options, run_id, settings, shares, models == &job.models);
    }
  }
}

}  // namespace blaswatch::cli
