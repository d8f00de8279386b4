#include "bench/probe/rested_clock.h"

#include <gtest/gtest.h>

namespace blaswatch::probe {
namespace {

// An H100's readings: 1980 MHz at rest, up to 2025 for a while, and 1820 after a heavy call.
TEST(RestedClock, ASpellAboveTheHighestClockIsNotWaitedForAgain) {
  RestedClock clock(1980);
  EXPECT_EQ(clock.least_mhz(), 0);
  clock.note_held(2025);
  clock.note_held(1965);
  EXPECT_LT(clock.least_mhz(), 1965);
  EXPECT_GT(clock.least_mhz(), 1820);
}

TEST(RestedClock, ACardThatRestsBelowItsHighestClockIsWaitedForOnlySoFar) {
  for (const double highest_mhz : {0, 3105}) {
    RestedClock clock(highest_mhz);
    clock.note_held(2700);
    EXPECT_LT(clock.least_mhz(), 2700);
    EXPECT_GT(clock.least_mhz(), 2600);
    clock.note_stayed_down(2500);
    EXPECT_LT(clock.least_mhz(), 2500);
  }
}

}  // namespace
}  // namespace blaswatch::probe
