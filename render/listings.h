#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/comparison.h"

// The formats that list every case.
namespace blaswatch {

// One comparison, or one for each GPU or library.
struct Listing {
  Verdict verdict;
  std::string_view summary;
  std::vector<const Comparison*> comparisons;
};

std::string format_csv(const Listing& listing);
std::string format_csv(std::span<const Report> reports);
std::string format_junit(const Listing& listing);
std::string format_junit(std::span<const Report> reports);

}  // namespace blaswatch
