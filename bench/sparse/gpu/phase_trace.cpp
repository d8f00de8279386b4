#include "bench/sparse/gpu/phase_trace.h"

#include <set>

#include "bench/probe/cuda/sample_trace.h"

namespace blaswatch::bench {

PhaseTrace trace_phase(const std::function<void()>& phase) {
  probe::start_tracing();
  probe::take_trace();  // what came before, as when a traced phase failed
  phase();
  probe::stop_tracing();
  const auto launches = probe::take_trace();
  if (!launches) {
    return {};
  }
  std::set<std::string_view> names;
  std::vector<probe::TracedLaunch> firsts;
  std::uint64_t busy_ns = 0;
  for (const probe::TracedLaunch& traced : *launches) {
    busy_ns += traced.end_ns - traced.start_ns;
    if (names.insert(traced.launch.name).second) {
      firsts.push_back(traced);
    }
  }
  Counters counters = probe::resources_used_by(firsts);
  counters["launches"] = static_cast<double>(launches->size());
  counters["gpu_busy_us"] = static_cast<double>(busy_ns) / 1000;
  return {.label = format_launches(probe::demangled(firsts)), .counters = counters};
}

}  // namespace blaswatch::bench
