#pragma once

#include <cstdint>

#include "bench/check/matrix.h"
#include "core/case.h"
#include "core/rounding.h"

namespace blaswatch::bench {

// Every buffer starts at a multiple of this, plus the case's `align` if it asks for less.
inline constexpr std::int64_t kPlacementBytes = 512;

// After C, for the check to see that nothing is written there.
inline constexpr std::int64_t kGuardBytes = 256;

// Where one call's data lie. What the case lacks has no rows, or is null.
struct Buffers {
  Matrix a, b, c;
  Matrix bias, a_scale, b_scale;
  void** a_list = nullptr;
  void** b_list = nullptr;
  void** c_list = nullptr;
  void* workspace = nullptr;
  std::int64_t bytes = 0;  // of all but the workspace
};

// Lays a case's data out from `memory`. A null one serves to learn the size.
Buffers place_buffers(const Case& call, char* memory);

constexpr std::int64_t round_up_to_placement(std::int64_t bytes) {
  return round_up(bytes, kPlacementBytes);
}

}  // namespace blaswatch::bench
