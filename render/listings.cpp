#include "render/listings.h"

#include <algorithm>

#include "analysis/conclusion.h"
#include "analysis/wording.h"

namespace blaswatch {

bool Listing::has_several_gpus() const {
  return std::ranges::any_of(comparisons, [&](const Comparison* comparison) {
    return comparison->gpu != comparisons.front()->gpu;
  });
}

std::string Listing::name_of(const Comparison& comparison) const {
  return setup_label(comparison.next.label, has_several_gpus() ? comparison.gpu : "");
}

std::string Listing::title_of(const Comparison& comparison) const {
  return is_against_history(comparison)
             ? name_of(comparison) + " against its history"
             : fmt::format("{}{} to {}", comparison.is_preview ? "Preview: " : "",
                           comparison.base.label, name_of(comparison));
}

Listing listing_of(std::span<const Comparison> comparisons) {
  const Comparison& worst = worst_of(comparisons);
  Listing listing{.verdict = worst.verdict, .summary = worst.summary};
  for (const Comparison& comparison : comparisons) {
    listing.comparisons.push_back(&comparison);
  }
  return listing;
}

}  // namespace blaswatch
