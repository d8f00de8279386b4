#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/shard.h"

namespace blaswatch {

// A run_id that all shards of a job arrive at by themselves, as does a shard that is tried again.
// It is the scheduler's or CI system's number for the job, and a digest of `cases`, so that one job
// may measure several suites.
std::string shared_run_id(std::span<const std::string> cases, const Shard& shard);

// Whether there was no such number. The id is then the same each night, and the server tells the
// nights apart by their times: a date in it would split a run that spans midnight.
bool is_unnamed(std::string_view run_id);

}  // namespace blaswatch
