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

  [[nodiscard]] bool has_several_gpus() const;
  // What tells one of them from the others: "cuBLAS 13.1.0.3 on NVIDIA H200", and in full
  // "Preview: cuBLAS 12.8.4.1 to cuBLAS 13.1.0.3 on NVIDIA H200".
  [[nodiscard]] std::string name_of(const Comparison& comparison) const;
  [[nodiscard]] std::string title_of(const Comparison& comparison) const;
};

Listing listing_of(std::span<const Comparison> comparisons);

std::string format_csv(const Listing& listing);
std::string format_csv(std::span<const Report> reports);
std::string format_junit(const Listing& listing);
std::string format_junit(std::span<const Report> reports);

}  // namespace blaswatch
