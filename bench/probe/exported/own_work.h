#pragma once

#include <blaswatch/probe_abi.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/launch.h"
#include "core/report.h"

// The GPU's side of users' own benchmarks.
namespace blaswatch::probe {

// Has neither a round nor a failure if the work itself said that it failed.
struct OwnTiming {
  std::optional<Round> round;
  std::vector<Launch> launches;
  std::optional<Failure> failure;
};

// `work` may do anything with the current GPU, and gives false if it failed. `streams` are the
// non-blocking ones that it is known to use. Throws nothing.
OwnTiming time_own_work(const std::function<bool()>& work, std::span<CUstream_st* const> streams);

// The model, the card and the driver. Throws if there is none.
Context current_gpu();

}  // namespace blaswatch::probe
