#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/report.h"

namespace blaswatch {

// Why a call takes longer under continuous load than at rest.
enum class Gap : std::uint8_t {
  none,   // it does not
  power,  // throttling
  heat,   // throttling
  clock,  // the clock falls, and the driver gives neither reason
  other,  // not throttling
};

constexpr std::string_view name_of(Gap gap) {
  constexpr std::array<std::string_view, 5> kNames{"none", "power", "heat", "clock", "other"};
  return kNames.at(static_cast<size_t>(gap));
}

// A `load:sustained` case beside the same call at rest.
struct Sustained {
  Gap gap = Gap::none;
  double ratio = 1;  // its time over the rested time
  double rested_us = 0;
  std::optional<double> rested_sm_mhz;
  std::optional<double> sm_mhz;
  std::optional<double> power_w;
  std::optional<double> temperature_c;
  std::optional<double> settled_after_s;  // absent if most rounds did not settle
  std::string summary;                    // "7.2% slower under load: throttled by power"

  [[nodiscard]] bool is_throttled() const { return gap == Gap::power || gap == Gap::heat; }
};

// Empty for a result that was not measured under load.
std::optional<Sustained> sustained_of(const Result& result);

}  // namespace blaswatch
