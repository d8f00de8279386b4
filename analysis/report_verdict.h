#pragma once

#include <span>
#include <string_view>

#include "analysis/verdict.h"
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

}  // namespace blaswatch
