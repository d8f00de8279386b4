#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>

#include "analysis/kernel_change.h"
#include "analysis/load_change.h"
#include "analysis/timing.h"

namespace blaswatch {
namespace {

// By default Boost works in long double, which is slow.
using Student = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

constexpr double kChanceBeyondInterval = 0.05;  // on each side, for a case within the threshold
constexpr double kStrayShareOfChange = 0.7;  // a round this far off could be taken for the change
// Two sound H100s differ by 20% in one case of the thousand recorded.
constexpr double kCardQuirkChance = 0.001;
constexpr double kLargestCardQuirk = 1.25;
constexpr double kLaxestLevel = 0.02;
constexpr double kRankDeviations = 3;
constexpr double kWidestMargin = 7;  // a thousandfold; a wider interval says no more

// Quantiles are slow, and a comparison needs only a few.
class Quantiles {
 public:
  explicit Quantiles(double chance) : chance_(chance) {}

  double operator()(int freedom) {
    double& known = by_freedom_[freedom];
    known = known > 0 ? known : student_quantile(freedom, chance_);
    return known;
  }

 private:
  double chance_;
  std::map<int, double> by_freedom_;
};

// How often rounds of this comparison land far from their case's fastest. Where processes fall into
// a fast and a slow kind, or the machine is busy, all of a side's few rounds may be of one kind.
class Strays {
 public:
  explicit Strays(std::span<const Timing> timings) {
    for (const Timing& timing : timings) {
      for (const Result* result : {timing.pair.base.result, timing.pair.next.result}) {
        const auto times = round_times(*result, timing.metric);
        for (size_t round = 1; round < times.size(); ++round) {
          ratios_.push_back(times[round] / times.front());
        }
      }
    }
    const auto least = std::ranges::min(timings, {}, &Timing::threshold).threshold;
    rounds_ = std::max<double>(1, static_cast<double>(ratios_.size()));
    std::erase_if(ratios_, [near = std::exp(kStrayShareOfChange * least)](double ratio) {
      return ratio < near;
    });
    std::ranges::sort(ratios_);
  }

  // That every round of the slower side strayed so far.
  [[nodiscard]] double chance_of(const Timing& timing) const {
    const double far = std::exp(kStrayShareOfChange * std::abs(timing.change));
    const auto count = static_cast<double>(ratios_.end() - std::ranges::lower_bound(ratios_, far));
    return std::pow(count / rounds_, (timing.change > 0 ? timing.next : timing.base).rounds);
  }

 private:
  std::vector<double> ratios_;
  double rounds_ = 1;
};

// Mann and Whitney's test; where rounds are too few for it, they must not overlap at all.
bool rounds_lie_apart(const Timing& timing) {
  auto fast = round_times(*timing.pair.base.result, timing.metric);
  auto slow = round_times(*timing.pair.next.result, timing.metric);
  if (timing.change < 0) {
    std::swap(fast, slow);
  }
  double ordered = 0;
  for (const double time : slow) {
    const auto equal = std::ranges::equal_range(fast, time);
    ordered +=
        static_cast<double>(equal.begin() - fast.begin()) + (static_cast<double>(equal.size()) / 2);
  }
  const auto pairs = static_cast<double>(fast.size() * slow.size());
  const double deviation =
      std::sqrt(pairs * static_cast<double>(fast.size() + slow.size() + 1) / 12);
  return ordered >= std::min(pairs, (pairs / 2) + (kRankDeviations * deviation));
}

// The sign test, as strict as that one.
bool pairs_lean_one_way(const Timing& timing) {
  if (!timing.pairs) {
    return false;
  }
  const int lead = (timing.pairs->slower - timing.pairs->faster) * (timing.change > 0 ? 1 : -1);
  return lead >= kRankDeviations * std::sqrt(timing.pairs->count);
}

// The same launches, under other software on another card: the card alone could be the cause.
bool may_be_card_quirk(const Timing& timing) {
  const auto& [name, base, next] = timing.pair;
  return std::abs(timing.change) < std::log(kLargestCardQuirk) &&
         card_confounds(base.run->context, next.run->context) &&
         kernel_change(*kernels_of(base.result->label), *kernels_of(next.result->label)) ==
             KernelChange::none;
}

// What else than the library or driver may account for its change, however clear. Empty if nothing.
std::string_view confounder_of(const Timing& timing) {
  const auto& [name, base, next] = timing.pair;
  if (timing.metric != Metric::time) {
    if (host_confounds(base.run->context, next.run->context)) {
      return kOtherHost;
    }
    // A process that meets a cold disk or a busy core takes three times as long as the next.
    const Estimate& slower = timing.change > 0 ? timing.next : timing.base;
    return slower.rounds < 2 && std::abs(timing.change) > timing.threshold
               ? "one round may have met a busy host"
               : "";
  }
  if (std::abs(timing.change) <= timing.threshold) {
    return {};
  }
  const auto load =
      load_change(*base.result, *next.result, same_session(base.run->context, next.run->context));
  return load && load->is_cards_doing && software_differs(base.run->context, next.run->context)
             ? "alike at rest, and under load the card was throttled differently or did not settle"
             : "";
}

struct Suspect {
  Timing* timing;
  double chance;  // of such a change, had nothing changed
  std::string_view doubt;
};

Suspect weigh(Timing& timing, const Strays& strays) {
  if (!pairs_lean_one_way(timing) && !rounds_lie_apart(timing)) {
    return {.timing = &timing, .chance = 1, .doubt = "the two sides' rounds overlap"};
  }
  const double t = std::abs(timing.change) / timing.wary_error;
  const double by_noise = std::isfinite(t) ? cdf(complement(Student(timing.freedom), t)) : 1;
  const double chance = std::max(by_noise, strays.chance_of(timing));
  if (chance < kCardQuirkChance && may_be_card_quirk(timing)) {
    return {
        .timing = &timing, .chance = kCardQuirkChance, .doubt = "two cards can differ this much"};
  }
  return {.timing = &timing, .chance = chance, .doubt = "noise could explain the difference"};
}

// Benjamini and Hochberg's rule, over the cases that are left unchanged: a lone change among 1,000
// cases needs more proof than one of many.
void judge_suspects(std::vector<Suspect> suspects, size_t cases, CaseVerdict verdict) {
  std::ranges::sort(suspects, {}, &Suspect::chance);
  const auto level = [cases](size_t rank) {
    return std::min(kLaxestLevel, kFalseAlarmChance * static_cast<double>(rank) /
                                      static_cast<double>(cases - rank + 1));
  };
  size_t found = suspects.size();
  while (found > 0 && suspects[found - 1].chance > level(found)) {
    --found;
  }
  Quantiles quantile(level(std::min(std::max<size_t>(found, 1), cases)));
  for (size_t rank = 0; rank < suspects.size(); ++rank) {
    Timing& timing = *suspects[rank].timing;
    timing.margin = quantile(timing.freedom) * timing.wary_error;
    if (rank < found) {
      timing.verdict = verdict;
    } else {
      timing.margin = std::max(timing.margin, std::abs(timing.change));
      timing.doubt = suspects[rank].doubt;
    }
  }
}

void judge_within_threshold(Timing& timing, Quantiles& quantile) {
  timing.margin = quantile(timing.freedom) * timing.error;
  // A change just under the threshold would stay unsure however well it was measured.
  if (timing.change + timing.margin <= timing.threshold || timing.margin <= timing.threshold / 4) {
    timing.verdict = CaseVerdict::same;
  } else {
    timing.doubt = "noise could hide a slowdown";
  }
}

}  // namespace

Interval interval_around(double change, double margin) {
  margin = std::min(margin, std::abs(change) + kWidestMargin);
  return {std::exp(change - margin), std::exp(change + margin)};
}

double student_quantile(int freedom, double chance) {
  return quantile(complement(Student(freedom), chance));
}

void judge_timings(std::span<Timing> timings) {
  Quantiles quantile(kChanceBeyondInterval);
  std::optional<Strays> strays;
  std::vector<Suspect> slower;
  std::vector<Suspect> faster;
  for (Timing& timing : timings) {
    timing.doubt = confounder_of(timing);
    if (!timing.doubt.empty()) {
      timing.margin = std::abs(timing.change) + (quantile(timing.freedom) * timing.wary_error);
    } else if (std::abs(timing.change) <= timing.threshold) {
      judge_within_threshold(timing, quantile);
    } else {
      (timing.change > 0 ? slower : faster)
          .push_back(weigh(timing, strays ? *strays : strays.emplace(timings)));
    }
  }
  judge_suspects(std::move(slower), timings.size(), CaseVerdict::slower);
  judge_suspects(std::move(faster), timings.size(), CaseVerdict::faster);
}

}  // namespace blaswatch
