#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/report.h"

namespace blaswatch::cli {

// One report, or the shards of one run.
using Parts = std::vector<Report>;

// The runs in these files and folders, with `settings` laid over each. Runs that were measured side
// by side keep their order. One that a folder holds only some shards of says so in its context.
std::vector<Parts> read_runs(std::span<const std::string> paths, const Context& settings = {});

}  // namespace blaswatch::cli
