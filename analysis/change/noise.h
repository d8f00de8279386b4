#pragma once

#include <span>

// How much a series' log time moves from run to run when nothing has changed.
namespace blaswatch::change {

// Taken from differences between runs one and two apart, which steps and drift hardly touch.
struct NoiseSums {
  float points = 0;  // old ones fade
  float last = 0;
  float before_last = 0;
  float one_apart = 0;  // half the mean squared difference
  float two_apart = 0;

  void add(double value);
  // Keeps a change of level out of the next differences.
  void shift(double by);
};

// What the series of one run have in common. The less they differ, the more it weighs.
struct NoisePrior {
  double one_apart = 0;
  double degrees = 3;
  // For want of other series: real runs are mildly correlated.
  double correlation = 0.05;  // as log(1 + correlation)
  double correlation_variance = 0.01;
};

// The standard deviation to assume where nothing gives a hint.
inline constexpr double kBlindFirstGuess = 0.015;

// `first_guess` is the standard deviation to assume until the series have some history.
NoisePrior pool_noise(std::span<const NoiseSums> series, double first_guess);

struct Noise {
  double of_run = 0;  // a standard deviation
  // The mean of n runs is off by this over the root of n. It allows for correlation between runs,
  // and for doubt about the noise itself.
  double of_mean = 0;
};

Noise estimate_noise(const NoiseSums& own, const NoisePrior& prior);

}  // namespace blaswatch::change
