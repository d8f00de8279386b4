#include <cmath>

#include "analysis/judgement.h"
#include "analysis/kernel_change.h"
#include "core/averages.h"

namespace blaswatch {

// How the cases whose launches stayed have moved between two runs: what the machine may have done.
double Causes::drift_of(const CasePair& pair) {
  if (!drifts_) {
    std::map<Runs, std::vector<double>> changes;
    for (const Timing& timing : judgement_->timings) {
      const auto& [name, base, next] = timing.pair;
      if (base.result->label == next.result->label ||
          kernel_change(*kernels_of(base.result->label), *kernels_of(next.result->label)) ==
              KernelChange::none) {
        changes[{base.run, next.run}].push_back(timing.change);
      }
    }
    drifts_.emplace();
    for (auto& [runs, values] : changes) {
      (*drifts_)[runs] = median(std::move(values));
    }
  }
  return (*drifts_)[{pair.base.run, pair.next.run}];
}

Explanation Causes::of(const JudgedCase& judged) {
  const auto& [name, base, next] = judged.pair;
  bool with_the_rest = false;
  Metric metric = Metric::time;
  if (judged.verdict == CaseVerdict::slower || judged.verdict == CaseVerdict::faster) {
    const Timing& timing = *judged.timing;
    const double drift = drift_of(judged.pair);
    metric = timing.metric;
    // The host's overhead adds a like time to every call, which is another share of each.
    with_the_rest = std::abs(timing.change - drift) <= timing.threshold ||
                    (metric != Metric::time && drift * timing.change > 0 &&
                     std::abs(drift) > timing.threshold / 2);
  }
  return explain(base.run->context, *base.result, next.run->context, *next.result, with_the_rest,
                 metric);
}

}  // namespace blaswatch
