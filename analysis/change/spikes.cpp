#include "analysis/change/spikes.h"

#include <algorithm>
#include <cmath>

namespace blaswatch::change {
namespace {

constexpr double kSharedFading = 1 - (1.0 / 128);
constexpr float kOwnFading = 1 - (1.0F / 64);
constexpr float kFadingInYears = 1 - (1.0F / 2048);
// The next spike may be larger than those so far.
constexpr double kLikeSize = 0.6;
constexpr double kFarSmaller = 0.3;

}  // namespace

void SharedSpikes::add_run(std::span<const double> sizes, double series) {
  for (size_t index = 0; index < tallies_.size(); ++index) {
    const auto spikes = static_cast<double>(std::ranges::count_if(
        sizes, [least = kLeastSizes.at(index)](double size) { return size > least; }));
    Tally& tally = tallies_.at(index);
    tally.count = (tally.count * kSharedFading) + spikes;
    tally.in_worst_run = std::max(tally.in_worst_run * kSharedFading, spikes);
  }
  points_ = (points_ * kSharedFading) + series;
  ++runs_;
}

// One bad run, or a few spikes, do not make a spiky machine. At first there is nothing else to go
// by.
double SharedSpikes::rate_for(double jump) const {
  const auto* const above = std::ranges::upper_bound(kLeastSizes, kLikeSize * std::abs(jump));
  const Tally& tally = tallies_.at(static_cast<size_t>(above - kLeastSizes.begin() - 1));
  const double forgiven = 1 + (runs_ > 4 ? tally.in_worst_run : 0);
  return tally.count > forgiven ? (tally.count - forgiven) / points_ : 0;
}

void OwnSpikes::add_run(double size, bool is_on_known_card) {
  if (size > 0) {
    largest_ = std::max(count_ > 0.5F ? largest_ : 0, static_cast<float>(size));
  }
  largest_in_years_ =
      std::max(largest_in_years_ * kFadingInYears, is_on_known_card ? static_cast<float>(size) : 0);
  count_ = (count_ * kOwnFading) + (size > 0 ? 1.0F : 0.0F);
  runs_ = (runs_ * kOwnFading) + 1;
}

bool OwnSpikes::has_had_one_like(double jump) const {
  return largest_in_years_ > kFarSmaller * std::abs(jump);
}

// Anyone may have one spike.
double OwnSpikes::rate_for(double jump) const {
  return count_ > 1.5F && largest_ > kLikeSize * std::abs(jump) ? (count_ - 1) / runs_ : 0;
}

}  // namespace blaswatch::change
