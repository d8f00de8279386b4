#pragma once

#include <cstdint>
#include <vector>

#include "analysis/change/cards.h"
#include "analysis/change/change.h"

namespace blaswatch::change {

// One run of one series.
struct Point {
  RunId run = 0;
  std::uint32_t card = 0;
  float value = 0;     // its log time, less its card's offset
  float residual = 0;  // that, less the level
  float bar = 0;       // a residual past this is not noise
  bool remeasured = false;
  bool new_release = false;
  bool new_kernels = false;

  [[nodiscard]] bool stands_out() const;
  [[nodiscard]] bool is_rebuilt() const { return new_release || new_kernels; }
};

// The latest runs, which lie far from the level and agree with each other. They are held back until
// it is known whether they are a spike, a card's own or real.
struct Jump {
  enum class Verdict : std::uint8_t {
    wait,
    real,
    card,
    noise,
    false_start,  // the series' first runs were the spike
  };

  std::vector<Point> points;

  // Their median residual; of two in the middle, the nearer to zero.
  [[nodiscard]] double size() const;
  [[nodiscard]] bool is_continued_by(const Point& point) const;
  // Whether its first and last run differ by no more than noise, as two spikes seldom do.
  [[nodiscard]] bool is_level() const;
  [[nodiscard]] Verdict judge(const Cards& cards, const Mean& level, const Noise& noise,
                              int runs_to_confirm) const;
  // The same, of a time that follows the host.
  [[nodiscard]] Verdict judge_of_host(const Cards& cards, int runs_to_confirm) const;
};

// How many runs in a row must jump, where a share `spike_rate` of runs do so by chance.
int runs_to_confirm(double spike_rate);

// Whether so many results without a spike show that two in a row will not come by chance.
bool can_rule_out_spikes(double results);

}  // namespace blaswatch::change
