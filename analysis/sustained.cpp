#include "analysis/sustained.h"

#include <algorithm>
#include <cmath>

#include "analysis/summary.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

constexpr double kLeastGap = 0.02;
constexpr double kErrorsInGap = 3;
constexpr double kLeastThrottledShare = 0.1;  // the driver flags brief spells in any run
// A call that also waits for memory slows less than the clock does, and one that lost its boost
// for part of each sample slows more.
constexpr double kLeastShareOfClock = 1.0 / 3;

Gap reason_for_gap(const Result& result, const Sustained& seen) {
  const auto share = [&](const char* name) { return centre_of_counter(result, name).value_or(0); };
  const bool has_clocks = seen.rested_sm_mhz > 0 && seen.sm_mhz > 0;
  if (has_clocks &&
      std::log(*seen.rested_sm_mhz / *seen.sm_mhz) < kLeastShareOfClock * std::log(seen.ratio)) {
    return Gap::other;
  }
  // A card that is too hot is mostly at its power limit too, and cooling is what would help.
  if (share(counter::kHeatThrottled) >= kLeastThrottledShare) {
    return Gap::heat;
  }
  if (share(counter::kPowerThrottled) >= kLeastThrottledShare) {
    return Gap::power;
  }
  return has_clocks ? Gap::clock : Gap::other;
}

std::string describe(const Sustained& seen) {
  const std::string slower = format_factor(std::max(1.0, seen.ratio)) + " slower under load";
  switch (seen.gap) {
    case Gap::power:
    case Gap::heat:
      return fmt::format("{}: throttled by {}", slower, name_of(seen.gap));
    case Gap::clock:
      return slower + ": the clock falls, though not for power or heat";
    case Gap::other:
      return slower + (seen.sm_mhz && seen.rested_sm_mhz
                           ? ": not throttling, as the clock does not explain it"
                           : ", with no sign of throttling");
    case Gap::none:
      break;
  }
  return seen.ratio > 1 + kLeastGap ? "no gap beyond the noise" : "no slower under load";
}

}  // namespace

std::optional<Sustained> sustained_of(const Result& result) {
  const auto rested = estimate_of_counter(result, counter::kRestedUs);
  const auto loaded = rested ? estimate_of(result, Metric::time) : std::nullopt;
  if (!rested || !loaded) {
    return std::nullopt;
  }
  Sustained seen{.ratio = loaded->us / rested->us,
                 .rested_us = rested->us,
                 .rested_sm_mhz = centre_of_counter(result, counter::kRestedSmMhz),
                 .sm_mhz = centre_of_counter(result, counter::kSmMhz),
                 .power_w = centre_of_counter(result, counter::kPowerW),
                 .temperature_c = centre_of_counter(result, counter::kTemperatureC)};
  const auto settled = std::ranges::count_if(result.rounds, [](const Round& round) {
    return round.counters.contains(counter::kSettledAfterS);
  });
  if (2 * settled > std::ssize(result.rounds)) {
    seen.settled_after_s = centre_of_counter(result, counter::kSettledAfterS);
  }
  const auto error_of = [](const Estimate& side) {
    return side.noise.value_or(0) / std::sqrt(side.rounds);
  };
  if (std::log(seen.ratio) >
      std::max(std::log1p(kLeastGap),
               kErrorsInGap * std::hypot(error_of(*rested), error_of(*loaded)))) {
    seen.gap = reason_for_gap(result, seen);
  }
  seen.summary = describe(seen) + (seen.settled_after_s ? "" : "; it did not settle");
  return seen;
}

}  // namespace blaswatch
