// How even shards are: the longest one's time over the mean, by the times in real reports, beside
// two plainer ways to split. Give it reports, or it takes those in data/.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <numeric>

#include "core/report_file.h"
#include "core/shard.h"

namespace blaswatch {
namespace {

using Shares = std::vector<std::vector<std::string>>;
using Costs = std::map<std::string, double>;

// A report has no wall times. So a case counts as its calls' time on the GPU, and `rest_us` a round
// for all else.
Costs costs_in(const Report& report, double rest_us) {
  Costs costs;
  for (const Result& result : report.results) {
    double& cost = costs[result.name];
    for (const Round& round : result.rounds) {
      cost += rest_us + (round.time_us * static_cast<double>(round.samples + 1));
    }
  }
  return costs;
}

double longest_over_mean(const Shares& shares, const Costs& costs) {
  std::vector<double> sums;
  for (const auto& share : shares) {
    double& sum = sums.emplace_back();
    for (const std::string& name : share) {
      sum += costs.at(name);
    }
  }
  return std::ranges::max(sums) * static_cast<double>(sums.size()) /
         std::reduce(sums.begin(), sums.end());
}

void measure(const std::string& path) {
  // The recorded suite's 1,000 cases take 12 s in some 7.5 rounds each, of which calls are 2.4 s.
  constexpr double kRestUs = 1300;
  const Report report = read_report(path);
  std::vector<std::string> cases(report.results.size());
  std::ranges::transform(report.results, cases.begin(), &Result::name);
  fmt::println("{}\n  shards  by cost (calls alone)  in turn (calls alone)  in stretches", path);
  const Costs all = costs_in(report, kRestUs);
  const Costs calls = costs_in(report, 0);
  for (const size_t count : {2, 4, 8, 16, 64}) {
    const Shares by_cost = split_evenly(cases, count);
    Shares in_turn(count);
    Shares in_stretches(count);
    for (size_t place = 0; place < cases.size(); ++place) {
      in_turn[place % count].push_back(cases[place]);
      in_stretches[place * count / cases.size()].push_back(cases[place]);
    }
    const auto both = [&](const Shares& shares) {
      return fmt::format("{:.3f} ({:.2f})", longest_over_mean(shares, all),
                         longest_over_mean(shares, calls));
    };
    fmt::println("  {:6}  {:21}  {:21}  {}", count, both(by_cost), both(in_turn),
                 both(in_stretches));
  }
}

void time_a_large_suite() {
  std::vector<std::string> cases(100'000);
  for (size_t place = 0; place < cases.size(); ++place) {
    cases[place] = fmt::format("sgemm/NN/{}x{}x64", 1 + (place % 1000), 1 + (place / 1000));
  }
  const std::clock_t start = std::clock();
  const Shares shares = split_evenly(cases, 1000);
  fmt::println("{} cases into {} shards: {:.0f} ms", cases.size(), shares.size(),
               1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace blaswatch

int main(int argc, char** argv) {
  std::vector<std::string> paths(argv + 1, argv + argc);
  if (paths.empty()) {
    paths = {PROJECT_DIR "/data/side-by-side/h100-cublas-13.1.0.3.json.gz",
             PROJECT_DIR "/data/recordings/h100-cublas-12.4.5.8.json.gz",
             PROJECT_DIR "/data/recordings/h200-cublas-13.1.0.3.json.gz"};
  }
  std::ranges::for_each(paths, blaswatch::measure);
  blaswatch::time_a_large_suite();
}
