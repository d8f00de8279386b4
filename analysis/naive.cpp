#include "analysis/naive.h"

#include <algorithm>
#include <cmath>

#include "analysis/timing.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

constexpr double kLeastLoss = 0.1;
constexpr double kLeastLossUs = 0.2;  // the shortest kernels differ so from process to process
constexpr double kLeastNoise = 0.005;
constexpr double kChanceOfCase = 0.001;

bool loses(const Estimate& library, const Estimate& plain) {
  if (library.us < std::max(plain.us * (1 + kLeastLoss), plain.us + kLeastLossUs)) {
    return false;
  }
  // A side with one round is taken to be as noisy as the other, and no less than is usual.
  const double unseen =
      std::max({kAssumedNoise, library.noise.value_or(0), plain.noise.value_or(0)});
  const auto error_of = [&](const Estimate& side) {
    return std::max(kLeastNoise, side.noise.value_or(unseen)) / std::sqrt(side.rounds);
  };
  const int freedom = std::max(3, library.rounds + plain.rounds - 2);
  return std::log(library.us / plain.us) >
         student_quantile(freedom, kChanceOfCase) * std::hypot(error_of(library), error_of(plain));
}

}  // namespace

std::optional<Naive> naive_of(const Result& result) {
  const auto plain = estimate_of_counter(result, counter::kNaiveUs);
  if (!plain || result.failure) {
    return std::nullopt;
  }
  // The plain kernel is timed at rest.
  const auto rested = estimate_of_counter(result, counter::kRestedUs);
  const auto library = rested ? rested : estimate_of(result, Metric::time);
  if (!library) {
    return std::nullopt;
  }
  Naive naive{.time_us = plain->us,
              .ratio = library->us / plain->us,
              .library_loses = loses(*library, *plain)};
  if (naive.library_loses || naive.ratio * (1 + kLeastLoss) < 1) {
    naive.summary = fmt::format("the library is {} {} than a plain kernel",
                                format_factor(std::max(naive.ratio, 1 / naive.ratio)),
                                naive.library_loses ? "slower" : "faster");
  } else {
    naive.summary = "the library and a plain kernel are too close to call";
  }
  return naive;
}

}  // namespace blaswatch
