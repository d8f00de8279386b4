#pragma once

#include <span>
#include <string>
#include <string_view>

#include "collector/exec/benchmark_program.h"

namespace blaswatch::exec {

// What the reader of reports makes of a benchmark's name, where no other is like it.
std::string short_name(std::string_view written);

// Reads the report, whole or cut short, of a process that was to run the benchmarks `written`.
Attempt outcome_of(std::span<const std::string> written, std::string report, const Ending& ending);

}  // namespace blaswatch::exec
