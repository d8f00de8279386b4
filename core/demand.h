#pragma once

#include <cstdint>
#include <string_view>

namespace blaswatch {

// What measuring a case asks of a device, for those who plan a run.
struct Demand {
  std::int64_t memory_bytes = 0;
  double flops = 0;  // of one call
  double bytes_moved = 0;
  double fixed_seconds = 0;  // of a round, whatever the device
  // Whether even its untimed work wants the device to itself.
  bool is_solitary = false;
};

// Of a name that says nothing of its work, such as a user's own benchmark, a cautious guess.
Demand demand_of(std::string_view name);

}  // namespace blaswatch
