#pragma once

#include <span>

#include "core/report.h"

namespace blaswatch {

// The parts of one run as one report. It has the first part's date, and the other context keys on
// which the parts do not disagree. A case that several parts have comes from the first of them.
Report joined(std::span<const Report> parts);

}  // namespace blaswatch
