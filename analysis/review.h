#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"

namespace blaswatch {

// In JSON the side's fields stand directly in it.
struct CaseReview {
  std::string name;
  bool in_place = false;
  CaseSide side;
};

// What there is to say of one run alone.
struct Review {
  Verdict verdict = Verdict::unknown;
  std::string summary;
  std::vector<std::string> notes;
  std::vector<CaseReview> cases;  // in the report's order
};

Review review_of(const Report& report);

// "my_benchmarks with cuBLAS 13.1.0.3 (CUDA 13.0.2) on NVIDIA H200", or as much as is known.
std::string setup_of(const Context& context);

}  // namespace blaswatch
