#pragma once

#include <set>
#include <span>
#include <string>

#include "analysis/compare.h"
#include "core/report.h"

// Which cases are worth further rounds.
namespace blaswatch {

inline constexpr int kFirstRounds = 4;
inline constexpr int kFurtherRounds = 4;
// Later rounds take a new crew of workers, which is worth it only to prove a slowdown.
inline constexpr int kMostRoundsForPrecision = 24;
inline constexpr int kMostRounds = 32;

// Those whose own time is still unsteady, and those whose verdict against the first report is
// unsettled: near the threshold, or a change that fresh rounds have not yet shown again.
std::set<std::string> cases_in_doubt(std::span<const Report> reports, CompareOptions judging);

}  // namespace blaswatch
