#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/judgement.h"
#include "analysis/peaks.h"
#include "core/operation.h"

namespace blaswatch {
namespace {

constexpr double kRounding = 1e-9;

std::optional<double> measured_us(const CasePair& pair) {
  for (const Result* result : {pair.base.result, pair.next.result}) {
    if (const auto summary = result != nullptr ? summarize(*result) : std::nullopt) {
      return summary->time_us;
    }
  }
  return std::nullopt;
}

// Guesses the time of a call that nobody measured, from the measured call nearest to it in least
// possible time. Only how those times compare matters, so any GPU's datasheet serves.
class TimeGuesser {
 public:
  explicit TimeGuesser(std::span<const CasePair> measured) {
    for (const CasePair& pair : measured) {
      if (const auto time = measured_us(pair)) {
        times_.emplace(size_of(pair.name), *time);
      }
    }
  }

  [[nodiscard]] double operator()(std::string_view name) const {
    const double size = size_of(name);
    if (times_.empty()) {
      return size;
    }
    auto nearest = times_.lower_bound(size);
    if (nearest == times_.end() ||
        (nearest != times_.begin() && size / std::prev(nearest)->first < nearest->first / size)) {
      --nearest;
    }
    return nearest->second * size / nearest->first;
  }

 private:
  static double size_of(std::string_view name) {
    const auto call = try_parse_case(name);
    const auto roofline = call ? roofline_of(*call, typical_peaks()) : std::nullopt;
    return kLaunchUs + (roofline ? roofline->time_us : 0);
  }

  std::map<double, double> times_;
};

double known_share_of_time(const Judgement& judgement, std::span<const CasePair> measured) {
  std::optional<TimeGuesser> guess;
  double all = 0;
  double known = 0;
  for (const JudgedCase& judged : judgement.cases) {
    auto time = measured_us(judged.pair);
    // The job makes a call even if it ran on neither side here.
    const bool is_known =
        time && judged.verdict != CaseVerdict::missing && judged.verdict != CaseVerdict::unsure;
    if (!time) {
      time = (guess ? *guess : guess.emplace(measured))(judged.pair.name);
    }
    const double spent = *time * static_cast<double>(judged.calls.value_or(1));
    all += spent;
    known += is_known ? spent : 0;
  }
  return all > 0 ? known / all : 0;
}

}  // namespace

void weigh_by_workload(Judgement& judgement, std::span<const CasePair> measured, double threshold) {
  judgement.coverage.cases = judgement.cases.size();
  judgement.coverage.share = known_share_of_time(judgement, measured);

  WorkloadTotal total;
  double error_us = 0;  // errors add up whole, since the cases of a round share its process
  double freedom_us = 0;
  double proven_us = 0;  // the new total, without the slowdowns that are unsure
  for (const JudgedCase& judged : judgement.cases) {
    if (const Timing* const timing = judged.timing) {
      const auto calls = static_cast<double>(judged.calls.value_or(1));
      total.base_us += calls * timing->base.us;
      total.next_us += calls * timing->next.us;
      const bool unproven = timing->verdict == CaseVerdict::unsure && timing->change > 0;
      proven_us += calls * (unproven ? timing->base : timing->next).us;
      error_us += calls * timing->next.us * timing->wary_error;
      freedom_us += calls * timing->next.us * timing->freedom;
    }
  }
  if (total.base_us <= 0) {
    judgement.verdict = Verdict::safe;  // as far as times go; the lack of data decides
    return;
  }
  const double ratio = total.next_us / total.base_us;
  const int freedom = std::max(1, static_cast<int>(std::lround(freedom_us / total.next_us)));
  const double margin =
      std::max(student_quantile(freedom, kFalseAlarmChance) * error_us / total.next_us,
               std::log(total.next_us / proven_us));
  total.interval = interval_around(std::log(ratio), margin);
  judgement.ratio = ratio;
  judgement.workload = total;
  if (ratio <= 1 + threshold) {
    judgement.verdict = Verdict::safe;
  } else {
    judgement.verdict = std::log(ratio) > margin + kRounding ? Verdict::slower : Verdict::unknown;
  }
}

}  // namespace blaswatch
