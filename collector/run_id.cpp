#include "collector/run_id.h"

#include <fmt/format.h>

#include <array>

#include "analysis/run.h"
#include "core/environment.h"

namespace blaswatch {
namespace {

constexpr const char* kUnnamed = "unnamed";

struct JobVariable {
  const char* system;
  const char* name;
};

// The widest first: a pipeline's shards may each be a scheduler's job, and each task of an array
// has a job number of its own too.
constexpr std::array<JobVariable, 7> kJobVariables{{{"github", "GITHUB_RUN_ID"},
                                                    {"gitlab", "CI_PIPELINE_ID"},
                                                    {"slurm", "SLURM_ARRAY_JOB_ID"},
                                                    {"slurm", "SLURM_JOB_ID"},
                                                    {"pbs", "PBS_ARRAY_ID"},
                                                    {"pbs", "PBS_JOBID"},
                                                    {"lsf", "LSB_JOBID"}}};

std::string job_name() {
  for (const auto& [system, name] : kJobVariables) {
    // PBS writes 1234[5].server for a task of job 1234.
    if (const std::string job = environment_value(name); !job.empty()) {
      return fmt::format("{}-{}", system, job.substr(0, job.find('[')));
    }
  }
  return kUnnamed;
}

}  // namespace

std::string shared_run_id(std::span<const std::string> cases, const Shard& shard) {
  std::vector<Result> named;
  for (const std::string& name : cases) {
    named.push_back({.name = name});
  }
  return fmt::format("{}-{:06x}", job_name(), (case_set_of(named) + shard.count) & 0xffffffU);
}

bool is_unnamed(std::string_view run_id) { return run_id.substr(0, run_id.find('-')) == kUnnamed; }

}  // namespace blaswatch
