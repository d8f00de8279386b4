#include "core/demand.h"

#include "core/cublas_call.h"
#include "core/operation.h"

namespace blaswatch {

Demand demand_of(std::string_view name) {
  const auto call = try_parse_case(name);
  if (!call) {
    return {.fixed_seconds = 1, .is_solitary = true};
  }
  return {.memory_bytes = memory_of(*call),
          .flops = flops_of(*call),
          .bytes_moved = bytes_moved_by(*call),
          .fixed_seconds = call->load == Load::sustained ? 5.0 : 0.0,
          // A race may go another way on a shared device.
          .is_solitary = call->alias != Alias::none};
}

}  // namespace blaswatch
