#pragma once

#include <string>

#include "analysis/comparison.h"
#include "core/report.h"

namespace blaswatch {

// `spare` is a try at a shard that `run` has already, so the server's `judgement` is of another
// try. That stands for the times, but a case that is wrong or fails only in `spare` makes it
// broken. Throws an Error if nothing names the job, since `spare` may then be of a second job and
// no retry.
void allow_for_spare_try(const Report& spare, const std::string& run, Comparison& judgement);

}  // namespace blaswatch
