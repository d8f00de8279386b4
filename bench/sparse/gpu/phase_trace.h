#pragma once

#include <functional>
#include <string>

#include "core/report.h"

namespace blaswatch::bench {

struct PhaseTrace {
  // A phase may repeat a kernel level by level, hundreds of times: only its first launch is listed.
  std::string label;
  Counters counters;  // the launches, their time in all, and each kernel's resources
};

// Traces `phase`, which waits for the GPU, and nothing after it. Empty if CUPTI lost a record.
PhaseTrace trace_phase(const std::function<void()>& phase);

}  // namespace blaswatch::bench
