#pragma once

#include <map>
#include <string>

#include "analysis/compare.h"
#include "core/version.h"

// The releases among the runs of one GPU model: of the library, or of the driver.
namespace blaswatch {

// Those of the newest measured release under the query.
RunHeads runs_of(const RunHeads& runs, const VersionQuery& query);

// By the version of cuBLAS (for CUDA too), of cuDSS, or of the driver.
std::map<Version, RunHeads> releases_in(const RunHeads& runs, VersionQuery::Of of);

// The release of the first run, as --from and --to take it. Empty if there is none.
std::string resolved_name(const RunHeads& runs, VersionQuery::Of of);

// Of the releases that lie beyond `base` in the direction of `to`. Empty if none of the nearest is.
std::string nearest_safe_release(const Archive& archive, const RunHeads& runs, const RunHeads& base,
                                 const VersionQuery& to, const CompareOptions& options);

}  // namespace blaswatch
