#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/launch.h"

// The GPU's own record of what it ran, from CUPTI. There is one trace for the whole process.
namespace blaswatch::probe {

struct TracedLaunch {
  Launch launch;  // a kernel's name is still mangled
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
  std::uint32_t order = 0;  // in which the host queued it
  int registers = 0;        // of each thread
};

// Throws an Error if CUPTI cannot trace this process.
void start_tracing();
void stop_tracing();  // until it is started again

// What ended since the last take, in the order queued. Nothing if CUPTI lost a record.
std::optional<std::vector<TracedLaunch>> take_trace();

}  // namespace blaswatch::probe
