// How often the judge of history is fooled by made-up series, and how many small steps it finds.
// Usage: perf-change_points [FIRST_SEED [SEEDS]]
#include <fmt/format.h>

#include <span>

#include "core/text.h"
#include "perf/made_up_hosts.h"

namespace {

using blaswatch::change::MadeUpHosts;
using blaswatch::change::MadeUpNights;

void report(std::string_view name, MadeUpNights plan, int first_seed, int seeds) {
  double false_alerts = 0;
  int most_false = 0;
  double found = 0;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    plan.seed = 2 * static_cast<std::uint64_t>(seed);
    plan.step = 0;
    const int fooled = replay(plan).false_alerts;
    false_alerts += fooled;
    most_false = std::max(most_false, fooled);
    ++plan.seed;
    plan.step = 0.02;
    found += replay(plan).found_in_15_nights;
  }
  fmt::println("| {} | {:.1f} | {} | {:.1f}% |", name, false_alerts / seeds, most_false,
               100 * found / seeds / plan.series);
}

void report_hosts(std::string_view name, MadeUpHosts plan, int first_seed, int seeds) {
  const int jobs = 20 * seeds;
  const auto count = [&](auto is_counted) {
    int counted = 0;
    for (int job = 0; job < jobs; ++job) {
      plan.seed = (20 * static_cast<std::uint64_t>(first_seed)) + job;
      counted += is_counted(first_alert(plan)) ? 1 : 0;
    }
    return 100.0 * counted / jobs;
  };
  const auto is_in_time = [&](int night) {
    return night > plan.nights / 2 && night <= (plan.nights / 2) + 15;
  };
  const double fooled = count([](int night) { return night > 0; });
  plan.step = 0.5;
  const double with_release = count(is_in_time);
  plan.step_has_release = false;
  fmt::println("| {} | {:.1f}% | {:.0f}% | {:.0f}% |", name, fooled, with_release,
               count(is_in_time));
}

}  // namespace

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<size_t>(argc));
  const int first = argc > 1 ? blaswatch::to_number<int>(words[1]).value_or(0) : 1000;
  const int seeds = argc > 2 ? blaswatch::to_number<int>(words[2]).value_or(1) : 10;
  fmt::println("| 2,000 series | False alerts, mean | Most | 2% steps open within 15 nights |");
  fmt::println("|---|---|---|---|");
  report("1,000 a run", {}, first, seeds);
  report("Autocorrelation 0.3", {.correlation = 0.3}, first, seeds);
  report("Every spike 10%", {.least_spike = 0.1, .most_spike = 0.1}, first, seeds);
  report("Spikes of 3 to 6%", {.least_spike = 0.03, .most_spike = 0.06}, first, seeds);
  report("Spikes of -20 to 20%", {.least_spike = -0.2, .most_spike = 0.2}, first, seeds);
  report("Noise from 0.4 to 2.7%", {.noise_spread = 0.5}, first, seeds);
  report("One of 8 cards each night", {.cards = 8}, first, seeds);
  report("100 a run", {.series_a_run = 100}, first, seeds);
  report("10 a run", {.series_a_run = 10}, first, seeds);
  report("Each series alone", {.series_a_run = 1}, first, seeds);

  fmt::println(
      "\n| Host time | Jobs with a false alert in a year | 50% steps open within 15 nights: with a "
      "release | Without |");
  fmt::println("|---|---|---|---|");
  report_hosts("One host", {}, first, seeds);
  report_hosts("One case", {.series = 1}, first, seeds);
  report_hosts("200 cases", {.series = 200}, first, seeds);
  report_hosts("Busy on 15% of nights", {.busy_rate = 0.15}, first, seeds);
  report_hosts("One of 4 hosts each night", {.hosts = 4}, first, seeds);
  report_hosts("One of 16 hosts", {.hosts = 16}, first, seeds);
  report_hosts("A new host each night", {.hosts = 0}, first, seeds);
}
