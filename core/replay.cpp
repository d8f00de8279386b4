#include "core/replay.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "core/case_rules.h"
#include "core/error.h"
#include "core/operation.h"
#include "core/suite.h"
#include "core/text.h"

namespace blaswatch {
namespace {

// Each keeps a replay to about a second of a large GPU's time.
constexpr double kMostCalls = 5000;
constexpr double kMostFlops = 1e14;
constexpr double kMostBytes = 2e12;

int streams_of(std::string_view name) {
  constexpr std::string_view kOption = "/streams:";
  const size_t at = name.rfind(kOption);
  const auto streams =
      at == std::string_view::npos ? 1 : to_number<int>(name.substr(at + kOption.size()));
  if (!streams || *streams < 1 || *streams > kMostStreams) {
    throw Error("a sequence takes 1 to {} streams", kMostStreams);
  }
  return *streams;
}

Case plain_call(const SuiteEntry& entry) {
  auto call = try_parse_case(entry.name);
  if (!call) {
    throw Error("a sequence holds only BLAS calls: take {} out of the workload", entry.name);
  }
  call->alias = Alias::none;
  call->streams = 1;
  call->load = Load::rested;
  return *call;
}

double divisor_for(const Suite& suite) {
  double calls = 0;
  double flops = 0;
  double bytes = 0;
  for (const SuiteEntry& entry : suite) {
    const Case call = plain_call(entry);
    const auto count = static_cast<double>(entry.calls);
    calls += count;
    flops += count * flops_of(call);
    bytes += count * bytes_moved_by(call);
  }
  const double excess = std::max({calls / kMostCalls, flops / kMostFlops, bytes / kMostBytes});
  return std::min(std::ceil(excess), calls);
}

}  // namespace

bool is_sequence(std::string_view name) { return name.starts_with("sequence/"); }

Replay plan_replay(std::string_view name, std::string_view workload) {
  const Suite suite = parse_suite(workload, name);
  Replay replay{.streams = streams_of(name), .divisor = divisor_for(suite)};
  std::multimap<double, Replay::Step> by_place;  // from 0 to 1
  double calls = 0;
  for (const SuiteEntry& entry : suite) {
    // Rounding the running total lets rare cases share out the places that they earn together.
    calls += static_cast<double>(entry.calls);
    const auto kept = std::llround(calls / replay.divisor) - std::ssize(by_place);
    for (std::int64_t turn = 0; turn < kept; ++turn) {
      const Replay::Step step{.call = replay.calls.size(),
                              .stream = static_cast<int>(std::ssize(by_place) % replay.streams)};
      by_place.emplace((static_cast<double>(turn) + 0.5) / static_cast<double>(kept), step);
    }
    if (kept > 0) {
      const Case& call = replay.calls.emplace_back(plain_call(entry));
      replay.flops += static_cast<double>(kept) * flops_of(call);
      replay.bytes_moved += static_cast<double>(kept) * bytes_moved_by(call);
    }
  }
  std::ranges::copy(by_place | std::views::values, std::back_inserter(replay.steps));
  return replay;
}

}  // namespace blaswatch
