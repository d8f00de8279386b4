#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.h"

// How a case fares in one place: a release of its library, on one card, under one driver.
namespace blaswatch {

inline constexpr size_t kRunsOfPlace = 8;  // the newest speak for it

enum class PlaceState : std::uint8_t { fails, flaky, works };

inline constexpr std::array<std::string_view, 3> kPlaceStateNames{"fails", "flaky", "works"};
constexpr std::string_view name_of(PlaceState state) {
  return kPlaceStateNames.at(static_cast<size_t>(state));
}

// One run of the case.
struct Attempt {
  std::int64_t run = 0;
  Time date;
  std::optional<Failure::Kind> failure;
  std::int64_t handle = 0;  // for whoever loads the failure's words
};

struct Place {
  const Context* context = nullptr;  // of its newest run
  std::string release;               // its library_label()
  PlaceState state = PlaceState::works;
  int runs = 0;
  int failed = 0;
  bool has_turned = false;  // its earlier runs went the other way
  Attempt evidence;         // the newest; of a flaky place, the newest that failed
  Time failing_since;       // as far as is known, unless it works
};

// There must be an attempt. Those before the newest few only tell since when it fails.
// `context` must outlive the place.
Place place_of(const Context& context, std::string release, std::vector<Attempt> attempts);

// Of NVIDIA's GPU-1bfd1d5b-ad2f-..., the start. Any other id as it is.
std::string_view short_card(std::string_view id);

// Whether it fails there, always or at times, in a way that is more than a refusal.
bool has_fault(const Place& place);

}  // namespace blaswatch
