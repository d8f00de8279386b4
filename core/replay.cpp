#include "core/replay.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <ranges>

#include "core/case_rules.h"
#include "core/error.h"
#include "core/operation.h"
#include "core/sparse/matrix.h"
#include "core/text.h"

namespace blaswatch {
namespace {

// Each keeps a replay to about a second of a large GPU's time.
constexpr double kMostCalls = 5000;
constexpr double kMostFlops = 1e14;
constexpr double kMostBytes = 2e12;
// Of the FLOPs or bytes. To drop such a case, or round it up, would bend the time.
constexpr double kLeastShareOfWork = 0.005;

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

// The sum of what `of_call` gives for each call.
double total_of(const Suite& suite, const Replay& replay, double (*of_call)(const Case&)) {
  double total = 0;
  for (size_t place = 0; place < suite.size(); ++place) {
    total += static_cast<double>(suite[place].calls) * of_call(replay.calls[place]);
  }
  return total;
}

}  // namespace

bool is_sequence(std::string_view name) { return name.starts_with("sequence/"); }

std::string replay_text(const Suite& workload) {
  std::string text;
  for (const SuiteEntry& entry : workload) {
    text += fmt::format("{} {}\n", name_of(plain_call(entry)), entry.calls);
  }
  return text;
}

std::string sequence_name(std::string title, const Suite& workload, int streams) {
  std::ranges::replace_if(
      title, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; }, '-');
  std::uint64_t digest = 0;
  for (const unsigned char byte : replay_text(workload)) {
    digest = mix(digest, byte);
  }
  return fmt::format("sequence/{}@{:012x}{}", title, digest >> 16,
                     streams > 1 ? fmt::format("/streams:{}", streams) : "");
}

Replay plan_replay(std::string_view name, std::string_view workload) {
  const Suite suite = parse_suite(workload, name);
  Replay replay{.streams = streams_of(name)};
  std::ranges::transform(suite, std::back_inserter(replay.calls), plain_call);
  const double flops = total_of(suite, replay, flops_of);
  const double bytes = total_of(suite, replay, bytes_moved_by);
  // However large the calls, the commonest is made once.
  const auto commonest = static_cast<double>(std::ranges::max(suite, {}, &SuiteEntry::calls).calls);
  replay.divisor =
      std::ceil(std::max(total_of(suite, replay, [](const Case&) { return 1.0; }) / kMostCalls,
                         std::min(std::max(flops / kMostFlops, bytes / kMostBytes), commonest)));

  std::multimap<double, Replay::Step> by_place;  // from 0 to 1
  double pooled = 0;
  for (size_t place = 0; place < suite.size(); ++place) {
    const Case& call = replay.calls[place];
    const auto count = static_cast<double>(suite[place].calls);
    double kept = count / replay.divisor;
    if (kept < 1 && count * std::max(flops_of(call) / flops, bytes_moved_by(call) / bytes) >=
                        kLeastShareOfWork) {
      replay.rare.push_back({.call = place, .share = kept});
    } else {
      // Rounding the running total lets small cases share out the places that they earn together.
      pooled += count;
      kept = std::round(pooled / replay.divisor) - static_cast<double>(by_place.size());
      for (int turn = 0; turn < kept; ++turn) {
        const int stream = static_cast<int>(std::ssize(by_place) % replay.streams);
        by_place.emplace((turn + 0.5) / kept, Replay::Step{.call = place, .stream = stream});
      }
    }
    replay.flops += kept * flops_of(call);
    replay.bytes_moved += kept * bytes_moved_by(call);
  }
  std::ranges::copy(by_place | std::views::values, std::back_inserter(replay.steps));
  return replay;
}

}  // namespace blaswatch
