#pragma once

#include <cstdint>
#include <string>

#include "analysis/kernel.h"

namespace blaswatch {

enum class KernelChange : std::uint8_t {
  unknown,  // a side lists no launches
  none,     // renames aside
  launch,   // the same kernels, with other geometry or another number of times
  kernel,
};

// Order does not count, since launches that overlap are listed in any.
KernelChange kernel_change(const Kernels& base, const Kernels& next);

// One line: "cutlass sm80 32x32 becomes nvjet 64x8". Empty if nothing changed.
std::string describe_kernel_change(const Kernels& base, const Kernels& next);

// "registers 128 to 168, occupancy 25% to 18.7%": of the main kernel, or of another that stayed.
// Empty if they are the same, or a side does not give them.
std::string describe_resource_change(const Kernels& base, const Kernels& next);

}  // namespace blaswatch
