#pragma once

#include <algorithm>
#include <limits>

namespace blaswatch::probe {

// Learns the SM clock of a GPU at rest, which samples wait for after heavy calls have pulled it
// down.
class RestedClock {
 public:
  // `highest_mhz` is the card's, or 0 if unknown. After heavy work an H100 runs up to 2.5% above it
  // for a second or so, and a wait for that rate to come back would be in vain.
  explicit RestedClock(double highest_mhz)
      : highest_mhz_(highest_mhz > 0 ? highest_mhz : std::numeric_limits<double>::infinity()) {}

  // From this rate on it counts as rested.
  [[nodiscard]] double least_mhz() const { return kLeastShare * std::min(mhz_, highest_mhz_); }

  // The clock was at least this fast in all of a round's samples.
  void note_held(double mhz) { mhz_ = std::max(mhz_, mhz); }
  // A clock that will not come back, as on a card that has warmed up, is the new normal.
  void note_stayed_down(double mhz) { mhz_ = mhz; }

 private:
  // A rested clock wanders by under 1%, and is read to about 0.3%.
  static constexpr double kLeastShare = 0.985;

  double highest_mhz_;
  double mhz_ = 0;
};

}  // namespace blaswatch::probe
