#include "core/shard.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>

#include "core/demand.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

constexpr size_t kMostShards = 10'000;

// Rough figures of an H100. Only their ratios matter.
constexpr std::int64_t kRoundUs = 1000;  // of the smallest case: loading, flushing, checking
constexpr std::int64_t kCallsInRound = 3;
constexpr double kFlopsInUs = 5e7;
constexpr double kBytesInUs = 2e6;
constexpr double kLongestUs = 1e12;

// In whole numbers, since processors differ in how they round a sum of products.
std::int64_t cost_of(std::string_view name) {
  const auto whole = [](double us) { return static_cast<std::int64_t>(std::min(us, kLongestUs)); };
  const Demand demand = demand_of(name);
  return kRoundUs + whole(demand.fixed_seconds * 1e6) +
         (kCallsInRound *
          (whole(demand.flops / kFlopsInUs) + whole(demand.bytes_moved / kBytesInUs)));
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const auto numbers = split(text, '/');
  const auto index = to_number<size_t>(trim(numbers.front()));
  const auto count = to_number<size_t>(trim(numbers.back()));
  if (numbers.size() != 2 || !index || !count) {
    throw Error("'{}' is not a shard: write this job's number and how many there are, as in 2/8",
                text);
  }
  if (*count == 0 || *count > kMostShards) {
    throw Error("a run cannot have {} shards: take 1 to {}", *count, kMostShards);
  }
  if (*index > *count) {
    throw Error("there is no shard {0} of {1}: number them 1 to {1}", *index, *count);
  }
  return {.index = *index == 0 ? *count : *index, .count = *count};
}

std::string Shard::text() const { return fmt::format("{}/{}", index, count); }

// The costliest case goes first, each to the share that has the least so far.
std::vector<std::vector<std::string>> split_evenly(std::span<const std::string> cases,
                                                   size_t shares) {
  std::vector<std::tuple<std::int64_t, std::string_view, size_t>> by_cost;
  by_cost.reserve(cases.size());
  for (size_t place = 0; place < cases.size(); ++place) {
    by_cost.emplace_back(cost_of(cases[place]), cases[place], place);
  }
  std::ranges::sort(by_cost, std::greater());

  using Load = std::pair<std::int64_t, size_t>;  // and whose it is
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (size_t share = 0; share < shares; ++share) {
    loads.emplace(0, share);
  }
  std::vector<size_t> share_of(cases.size());
  for (const auto& [cost, name, place] : by_cost) {
    const auto [load, share] = loads.top();
    loads.pop();
    loads.emplace(load + cost, share);
    share_of[place] = share;
  }

  std::vector<std::vector<std::string>> dealt(shares);
  for (size_t place = 0; place < cases.size(); ++place) {
    dealt[share_of[place]].push_back(cases[place]);
  }
  return dealt;
}

}  // namespace blaswatch
