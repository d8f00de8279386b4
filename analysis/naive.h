#pragma once

#include <optional>
#include <string>

#include "core/report.h"

namespace blaswatch {

// A plain kernel beside the library, from `run --naive`.
struct Naive {
  double time_us = 0;
  double ratio = 1;            // the library's time over this
  bool library_loses = false;  // by a tenth or more, and beyond doubt
  std::string summary;         // "the library is 35.0% slower than a plain kernel"
};

// Empty for a result without a plain kernel's time, or one that failed.
std::optional<Naive> naive_of(const Result& result);

}  // namespace blaswatch
