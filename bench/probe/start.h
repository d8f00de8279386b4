#pragma once

#include <cstdint>

namespace blaswatch::probe {

// What a sample finds when it starts. In each case its launches are all queued beforehand.
enum class Start : std::uint8_t {
  rested,   // a cold L2 and a rested clock
  cold,     // a cold L2, and the clock as it is
  at_once,  // both as they are
};

}  // namespace blaswatch::probe
