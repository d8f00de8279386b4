#pragma once

#include <span>
#include <vector>

#include "bench/probe/cuda/tracer.h"
#include "core/report.h"

// Reading calls out of a trace.
namespace blaswatch::probe {

using TracedLaunches = std::span<const TracedLaunch>;

// Each sample's launches: those after its gate, up to the next flush.
std::vector<TracedLaunches> split_at_gates(TracedLaunches trace);

// From the first start to the last end. There must be a launch.
double span_us(TracedLaunches launches);

std::vector<Launch> demangled(TracedLaunches launches);

// The counters of core/kernel_resources.h, on the current device.
Counters resources_used_by(TracedLaunches launches);

}  // namespace blaswatch::probe
