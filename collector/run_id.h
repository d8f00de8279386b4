#pragma once

#include <span>
#include <string>

#include "core/shard.h"

namespace blaswatch {

// A run_id that all shards of a job arrive at by themselves, as does a shard that is tried again.
// It is the scheduler's or CI system's number for the job, or else today's date in UTC, and a
// digest of `cases`, so that one job may measure several suites.
std::string shared_run_id(std::span<const std::string> cases, const Shard& shard);

}  // namespace blaswatch
