#pragma once

#include <algorithm>

#include "analysis/metric.h"
#include "perf/made_up_nights.h"

// Made-up host times, which move together with their host, replayed through the judge of history.
namespace blaswatch::change {

struct MadeUpHosts {
  std::uint64_t seed = 0;
  int series = 20;
  int nights = 365;
  int hosts = 1;              // each night draws one; 0 for a new one every night
  double host_spread = 0.25;  // the standard deviation of the hosts' log speed
  double wander = 0.03;       // of all series together, with an autocorrelation of 0.7
  double noise = 0.04;        // of each series
  double busy_rate = 0.03;    // of nights that are 1.2 to 3 times slower
  double busy_again = 0.2;    // the chance that the next night is busy too
  double step = 0;            // of all series, halfway
  bool step_has_release = true;
};

// The first night on which any series has a confirmed slowdown, or 0. The job would then fail.
inline int first_alert(const MadeUpHosts& plan) {
  detail::Dice dice{std::mt19937_64(plan.seed)};
  std::vector<double> hosts(static_cast<size_t>(plan.hosts > 0 ? plan.hosts : plan.nights));
  std::ranges::generate(hosts, [&] { return plan.host_spread * dice.normal(); });
  std::vector<Observation> seen(static_cast<size_t>(plan.series));
  History history;
  double wander = 0;
  bool is_busy = false;
  for (int night = 1; night <= plan.nights; ++night) {
    const auto host =
        static_cast<std::uint32_t>(plan.hosts > 0 ? dice.between(0, plan.hosts - 1) : night - 1);
    wander = (0.7 * wander) + (0.714 * plan.wander * dice.normal());
    is_busy = dice.chance(is_busy ? plan.busy_again : plan.busy_rate);
    const bool has_stepped = night > plan.nights / 2;
    const double common = hosts[host] + wander + (has_stepped ? std::log1p(plan.step) : 0) +
                          (is_busy ? std::log(1.2 + (1.8 * dice.share())) : 0);
    for (size_t i = 0; i < seen.size(); ++i) {
      seen[i] = {.series = static_cast<std::int64_t>(i),
                 .log_time = std::log(12) + common + (plan.noise * dice.normal()),
                 .threshold = rules_of(Metric::host_time).threshold,
                 .floor = rules_of(Metric::host_time).floor_us};
    }
    const int release = (night / 50) + (has_stepped && plan.step_has_release ? 100 : 0);
    history.add({.id = static_cast<RunId>(night),
                 .day = night,
                 .card = host,
                 .release = static_cast<std::uint32_t>(release),
                 .follows_host = true},
                seen);
    for (const auto& [id, series] : history.series()) {
      if (std::ranges::any_of(series.changes(), &Change::confirmed)) {
        return night;
      }
    }
  }
  return 0;
}

}  // namespace blaswatch::change
