#pragma once

#include <cstdint>

namespace blaswatch::probe {

// A clock counts as rested from this share of its rate on: it wanders by under 1%, and is read to
// about 0.3%.
inline constexpr double kRestedShareOfClock = 0.985;

// What a sample finds when it starts. In each case its launches are all queued beforehand.
enum class Start : std::uint8_t {
  rested,   // a cold L2 and a rested clock
  cold,     // a cold L2, and the clock as it is
  at_once,  // both as they are
};

}  // namespace blaswatch::probe
