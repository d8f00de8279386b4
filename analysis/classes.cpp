#include "analysis/classes.h"

#include <cmath>
#include <map>

#include "analysis/peaks.h"
#include "core/averages.h"

namespace blaswatch {
namespace {

struct Tally {
  std::vector<double> ratios;
  std::vector<double> peak_ratios;
  std::vector<double> base_shares;
  std::vector<double> next_shares;
};

std::optional<double> least_us(const Case& call, const Peaks* peaks) {
  const auto roofline = peaks != nullptr ? roofline_of(call, *peaks) : std::nullopt;
  return roofline && roofline->time_us > 0 ? std::optional(roofline->time_us) : std::nullopt;
}

void set_peak_share(std::optional<CaseSide>& side, std::optional<double> least) {
  if (least && side && side->summary) {
    side->peak_share = *least / side->summary->time_us;
  }
}

std::string_view bound_of(const Roofline& roofline) {
  if (roofline.time_us < kLaunchUs) {
    return "launch-bound";
  }
  return roofline.memory_bound ? "memory-bound" : "compute-bound";
}

std::optional<double> median_if_any(const std::vector<double>& values) {
  return values.empty() ? std::nullopt : std::optional(median(values));
}

}  // namespace

std::vector<ClassComparison> compare_classes(std::span<CaseComparison> cases,
                                             std::string_view base_gpu, std::string_view next_gpu) {
  const Peaks* const base_peaks = peaks_of(base_gpu);
  const Peaks* const next_peaks = peaks_of(next_gpu);
  const Peaks* sorting = base_peaks != nullptr ? base_peaks : next_peaks;
  sorting = sorting != nullptr ? sorting : &typical_peaks();

  std::map<std::pair<bool, std::string_view>, Tally> tallies;  // bounds first, then types
  for (CaseComparison& compared : cases) {
    const auto call = try_parse_case(compared.name);
    if (!call || !compared.ratio || !compared.base || !compared.next) {
      continue;
    }
    const auto base_least = least_us(*call, base_peaks);
    const auto next_least = least_us(*call, next_peaks);
    set_peak_share(compared.base, base_least);
    set_peak_share(compared.next, next_least);
    const auto add_to = [&](Tally& tally) {
      const auto add = [](std::vector<double>& values, std::optional<double> value) {
        values.insert(values.end(), value ? 1 : 0, value.value_or(0));
      };
      add(tally.ratios, compared.ratio);
      add(tally.base_shares, compared.base->peak_share);
      add(tally.next_shares, compared.next->peak_share);
      if (base_least && next_least) {
        add(tally.peak_ratios, std::max(*next_least, kLaunchUs) / std::max(*base_least, kLaunchUs));
      }
    };
    add_to(tallies[{true, arithmetic_of(*call)}]);
    if (const auto roofline = roofline_of(*call, *sorting)) {
      add_to(tallies[{false, bound_of(*roofline)}]);
    }
  }

  std::vector<ClassComparison> classes;
  classes.reserve(tallies.size());
  for (const auto& [name, tally] : tallies) {
    classes.push_back({.name = std::string(name.second),
                       .cases = tally.ratios.size(),
                       .ratio = geometric_mean(tally.ratios).value_or(1),
                       .peak_ratio = geometric_mean(tally.peak_ratios),
                       .base_peak_share = median_if_any(tally.base_shares),
                       .next_peak_share = median_if_any(tally.next_shares)});
  }
  return classes;
}

}  // namespace blaswatch
