#pragma once

#include <span>
#include <string_view>

#include "analysis/comparison.h"
#include "core/report.h"

namespace blaswatch {

// Whether it is a case with `alias:`. Such a case is shown, and decides nothing.
bool is_in_place(std::string_view name);

inline constexpr const char* kInPlaceWarning =
    "BLAS does not support an output in an input's memory, even where it happens to work: these "
    "cases decide nothing.";

// Of one run alone: `broken` if a case has a fault, `unknown` if none ran, else `safe`.
Verdict verdict_of(const Report& report);
Verdict verdict_of(std::span<const Report> reports);  // the worst

// Of a run with its comparisons: their worst, or its own if all are previews or there is none.
// Whoever runs only cases in place asks for their map, and gets its own verdict too.
Verdict verdict_of(const Report& first, std::span<const Comparison> comparisons);

}  // namespace blaswatch
