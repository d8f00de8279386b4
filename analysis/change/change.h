#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "analysis/change/level.h"

// What goes into the judging of history, and what comes out.
namespace blaswatch::change {

// Cards, releases and kernels are told apart by any number that the caller gives each.
struct RunFacts {
  RunId id = 0;
  std::int32_t day = 0;
  std::uint32_t card = 0;
  std::uint32_t release = 0;
  bool remeasures = false;  // fresh rounds of the cases in doubt, which extend no other series
  // Its times are the host's work. Hosts differ by any amount, and a busy one is slow for a whole
  // night, so it takes more to confirm a jump.
  bool follows_host = false;
};

// `declined`: the library does not support the case, or it does not fit the GPU.
enum class Outcome : std::uint8_t { timed, declined, failed, wrong };

// One case in one run.
struct Observation {
  std::int64_t series = 0;
  Outcome outcome = Outcome::timed;
  double log_time = 0;
  double error = 0;  // of log_time, from the spread of its rounds
  std::uint32_t kernels = 0;
  double threshold = 0;  // 0.05 for 5%
  double floor = 0;      // in the time's own unit: a smaller change never counts
};

enum class Kind : std::uint8_t { jump, step, drift, wrong, failure };

inline constexpr std::array<std::string_view, 5> kKindNames{"jump", "step", "drift", "wrong",
                                                            "failure"};
constexpr std::string_view name_of(Kind kind) { return kKindNames.at(static_cast<size_t>(kind)); }
constexpr bool is_slowdown(Kind kind) { return kind < Kind::wrong; }

// A change for the worse that has not been undone.
struct Change {
  Kind kind = Kind::jump;
  bool confirmed = false;
  Onset onset;
  // Of slowdowns, in log time: where the series lay before, when the change was found, and since.
  Mean base;
  float found = 0;
  float level = 0;
};

}  // namespace blaswatch::change
