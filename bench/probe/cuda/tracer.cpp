#include "bench/probe/cuda/tracer.h"

#include <cupti.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "core/error.h"

namespace blaswatch::probe {
namespace {

// The records' layouts change between releases; the fields read here keep their names.
#if CUPTI_API_VERSION >= 130000
using KernelRecord = CUpti_ActivityKernel10;
#else
using KernelRecord = CUpti_ActivityKernel9;
#endif
using MemsetRecord = CUpti_ActivityMemset4;
using MemcpyRecord = CUpti_ActivityMemcpy5;  // later ones only add fields at the end

constexpr std::array kKinds{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMSET,
                            CUPTI_ACTIVITY_KIND_MEMCPY};
constexpr size_t kBufferWords = size_t{32} << 10;

// CUPTI may hand buffers back on a thread of its own, even while the process ends.
struct Trace {
  std::mutex mutex;
  std::vector<TracedLaunch> launches;
  bool lost_records = false;
};

Trace& trace() {
  static auto* const never_destroyed = new Trace;
  return *never_destroyed;
}

const char* way_out_of(CUptiResult result) {
  switch (result) {
    case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
      return "run it outside any profiler";
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED:
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
      return "have profiling turned on for this virtual GPU";
    case CUPTI_ERROR_CONFIDENTIAL_COMPUTING_NOT_SUPPORTED:
      return "use a GPU that is not in confidential computing mode";
    case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
      return "have the driver allow profiling to this user";
    default:
      return "run it outside any profiler, on a GPU that this build's CUDA release supports";
  }
}

void require_cupti(CUptiResult result) {
  if (result != CUPTI_SUCCESS) {
    const char* name = "an unknown error";
    cuptiGetResultString(result, &name);
    throw Error("CUPTI cannot trace this process ({}): {}", name, way_out_of(result));
  }
}

template <typename Record>
TracedLaunch traced(const CUpti_Activity& activity, Launch launch) {
  const auto& record = reinterpret_cast<const Record&>(activity);
  return {std::move(launch), record.start, record.end, record.correlationId};
}

std::optional<TracedLaunch> read_record(const CUpti_Activity& activity) {
  switch (activity.kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: {
      const auto& kernel = reinterpret_cast<const KernelRecord&>(activity);
      TracedLaunch launch = traced<KernelRecord>(
          activity, {.name = kernel.name == nullptr ? "unnamed" : kernel.name,
                     .grid = {kernel.gridX, kernel.gridY, kernel.gridZ},
                     .block = {kernel.blockX, kernel.blockY, kernel.blockZ},
                     .shared_bytes = kernel.staticSharedMemory + kernel.dynamicSharedMemory});
      launch.registers = kernel.registersPerThread;
      return launch;
    }
    case CUPTI_ACTIVITY_KIND_MEMSET:
      return traced<MemsetRecord>(activity, {.name = "[memset]"});
    case CUPTI_ACTIVITY_KIND_MEMCPY:
      return traced<MemcpyRecord>(activity, {.name = "[memcpy]"});
    default:
      return std::nullopt;
  }
}

void CUPTIAPI lend_buffer(std::uint8_t** buffer, size_t* bytes, size_t* most_records) {
  *buffer = reinterpret_cast<std::uint8_t*>(new std::uint64_t[kBufferWords]);
  *bytes = kBufferWords * sizeof(std::uint64_t);
  *most_records = 0;
}

void CUPTIAPI take_buffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer,
                          size_t /*bytes*/, size_t filled) {
  const std::scoped_lock lock(trace().mutex);
  CUpti_Activity* activity = nullptr;
  while (cuptiActivityGetNextRecord(buffer, filled, &activity) == CUPTI_SUCCESS) {
    if (auto launch = read_record(*activity)) {
      // CUPTI leaves the times at zero when it had no room to take them.
      trace().lost_records |= launch->start_ns == 0 || launch->end_ns < launch->start_ns;
      trace().launches.push_back(std::move(*launch));
    }
  }
  size_t dropped = 0;
  cuptiActivityGetNumDroppedRecords(context, stream, &dropped);
  trace().lost_records |= dropped > 0;
  delete[] reinterpret_cast<std::uint64_t*>(buffer);
}

}  // namespace

void start_tracing() {
  require_cupti(cuptiActivityRegisterCallbacks(lend_buffer, take_buffer));
  for (const auto kind : kKinds) {
    require_cupti(cuptiActivityEnable(kind));
  }
}

void stop_tracing() {
  for (const auto kind : kKinds) {
    require_cupti(cuptiActivityDisable(kind));
  }
}

std::optional<std::vector<TracedLaunch>> take_trace() {
  require_cupti(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
  const std::scoped_lock lock(trace().mutex);
  auto launches = std::exchange(trace().launches, {});
  if (std::exchange(trace().lost_records, false)) {
    return std::nullopt;
  }
  std::ranges::stable_sort(launches, {}, &TracedLaunch::order);
  return launches;
}

}  // namespace blaswatch::probe
