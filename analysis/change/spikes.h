#pragma once

#include <array>
#include <cstdint>
#include <span>

// How often runs jump by chance. A spike or a jump has a size in log time, and only spikes of about
// its size or more cast doubt on a jump. Old spikes fade.
namespace blaswatch::change {

// Those of all series together.
class SharedSpikes {
 public:
  void add_run(std::span<const double> sizes, double series);
  [[nodiscard]] double rate_for(double jump) const;
  [[nodiscard]] double points() const { return points_; }

 private:
  static constexpr std::array kLeastSizes{0.0, 0.07, 0.1, 0.14, 0.2, 0.28,
                                          0.4, 0.56, 0.8, 1.1,  1.6};

  struct Tally {
    double count = 0;
    double in_worst_run = 0;
  };

  std::array<Tally, kLeastSizes.size()> tallies_{};
  double points_ = 0;
  std::int64_t runs_ = 0;
};

// Those of one series.
class OwnSpikes {
 public:
  // `size` is 0 for none. On a card that is new, it may have been the card's own.
  void add_run(double size, bool is_on_known_card);
  [[nodiscard]] double rate_for(double jump) const;
  // Whether it has had even one spike, in years, that is not far smaller than this.
  [[nodiscard]] bool has_had_one_like(double jump) const;
  [[nodiscard]] float runs() const { return runs_; }

 private:
  float count_ = 0;
  float runs_ = 0;
  float largest_ = 0;
  float largest_in_years_ = 0;
};

}  // namespace blaswatch::change
