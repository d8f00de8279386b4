#include "core/benchmark_results.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/case.h"
#include "core/report_limits.h"
#include "core/text.h"

namespace blaswatch {
namespace {

constexpr std::array<std::string_view, 6> kStatistics{"mean", "median", "stddev",
                                                      "cv",   "min",    "max"};

void require_name(std::string_view name) {
  if (trim(name).empty()) {
    throw Error("a row of \"benchmarks\" has no name: give each row one");
  }
  require_at_most(name.size(), kMostNameBytes, "bytes in a name");
}

// BM_copy/8_mean is the mean of BM_copy/8.
std::pair<std::string, std::string> split_statistic(const std::string& name) {
  const auto bar = name.rfind('_');
  return {name.substr(0, bar), bar == std::string::npos ? "" : name.substr(bar + 1)};
}

// Keeps the gravest, which comes first among the kinds: a wrong result outranks a timeout.
void add_failure(Result& result, std::optional<Failure> failure) {
  if (failure && (!result.failure || failure->kind < result.failure->kind)) {
    result.failure = std::move(failure);
  }
}

void add_round(Result& result, Round round) {
  result.rounds.push_back(std::move(round));
  require_at_most(result.rounds.size(), kMostRoundsOfCase, "rounds of a case");
}

// Joins two spellings of one case. Real rounds displace aggregates.
void merge(Result& into, Result from) {
  if (into.rounds.empty() || (into.spread && !from.spread && !from.rounds.empty())) {
    into.rounds = std::move(from.rounds);
    into.spread = from.spread;
  } else if (!into.spread && !from.spread) {
    for (Round& round : from.rounds) {
      add_round(into, std::move(round));
    }
  }
  add_failure(into, std::move(from.failure));
}

// Gives results the names that they go by.
std::vector<Result> name_results(std::vector<Result> written) {
  std::vector<std::string> names;
  std::unordered_map<std::string, int> foreign_uses;
  for (const Result& result : written) {
    const std::string stripped = strip_run_options(result.name);
    require_name(stripped);
    const auto call = try_parse_case(stripped);
    names.push_back(call ? name_of(*call) : stripped);
    if (!call) {
      ++foreign_uses[stripped];
    }
  }
  std::vector<Result> results;
  std::unordered_map<std::string, size_t> places;
  for (size_t i = 0; i < written.size(); ++i) {
    // BM_sort/iterations:10 and BM_sort/iterations:1000 in one file are two benchmarks.
    const auto uses = foreign_uses.find(names[i]);
    if (uses == foreign_uses.end() || uses->second == 1) {
      written[i].name = std::move(names[i]);
    }
    const auto [place, is_new] = places.emplace(written[i].name, results.size());
    if (is_new) {
      results.push_back(std::move(written[i]));
    } else {
      merge(results[place->second], std::move(written[i]));
    }
  }
  return results;
}

}  // namespace

void BenchmarkResults::add(BenchmarkRow row) {
  require_name(row.name);
  if (row.is_complexity || (!row.real_time && row.counters.contains("rms"))) {
    return;
  }
  values_ += 1 + row.counters.size();
  require_at_most(values_, kMostValuesInReport, "rounds and counters");

  const bool is_aggregate = row.run_type == "aggregate";
  if (!is_aggregate && !row.run_type.empty() && row.run_type != "iteration") {
    throw Error("{:?} has the run_type {:.40?}: use iteration or aggregate", row.name,
                row.run_type);
  }
  if (is_aggregate && (row.run_name.empty() || row.aggregate_name.empty())) {
    std::tie(row.run_name, row.aggregate_name) = split_statistic(row.name);
  }
  Group& group = group_of(is_aggregate ? row.run_name : row.name);
  if (group.result.label.empty()) {
    group.result.label = std::move(row.label);
  }
  const auto failure = row.failure();
  if (!failure && !row.real_time) {
    throw Error("{:?} has no real_time: give it one as a number", row.name);
  }
  add_failure(group.result, failure);
  Round round = row.take_round();
  if (is_aggregate) {
    group.repetitions = static_cast<int>(std::clamp(row.repetitions.value_or(0), 0.0, 1e9));
    group.add_aggregate(row.aggregate_name, std::move(round));
    return;
  }
  group.untyped = row.run_type.empty();
  // Of failures, only a wrong result ran to its end.
  if (round.time_us > 0 && (!failure || failure->kind == Failure::Kind::wrong)) {
    add_round(group.result, std::move(round));
  }
}

std::vector<Result> BenchmarkResults::take() {
  fold_untyped_aggregates();
  std::vector<Result> results;
  for (Group& group : groups_) {
    if (!group.folded) {
      group.finish();
      results.push_back(std::move(group.result));
    }
  }
  return name_results(std::move(results));
}

BenchmarkResults::Group& BenchmarkResults::group_of(const std::string& name) {
  require_name(name);
  const auto [place, is_new] = places_.try_emplace(name, groups_.size());
  if (is_new) {
    groups_.push_back({.result = {.name = name}});
    require_at_most(groups_.size(), kMostCasesInReport, "cases");
  }
  return groups_[place->second];
}

// Before 2019 only a suffix marked an aggregate, and a benchmark may well be called BM_mean. What
// tells them apart is that aggregates never come alone: there is always a mean and a deviation.
void BenchmarkResults::fold_untyped_aggregates() {
  const size_t count = groups_.size();  // group_of() adds to them
  for (size_t i = 0; i < count; ++i) {
    if (!groups_[i].untyped) {
      continue;
    }
    const auto [name, statistic] = split_statistic(groups_[i].result.name);
    if (std::ranges::find(kStatistics, statistic) == kStatistics.end() ||
        !places_.contains(name + "_mean") || !places_.contains(name + "_stddev")) {
      continue;
    }
    groups_[i].folded = true;
    Result aggregate = std::move(groups_[i].result);
    Group& owner = group_of(name);
    if (!aggregate.rounds.empty()) {
      owner.add_aggregate(statistic, std::move(aggregate.rounds.front()));
    }
    if (owner.result.label.empty()) {
      owner.result.label = std::move(aggregate.label);
    }
  }
}

void BenchmarkResults::Group::add_aggregate(std::string_view statistic, Round round) {
  if (statistic == "stddev") {
    stddev_us = round.time_us;
  } else if (round.time_us > 0 && (statistic == "mean" || statistic == "median")) {
    (statistic == "mean" ? mean : median) = std::move(round);
  }
}

void BenchmarkResults::Group::finish() {
  if (auto& centre = median ? median : mean; centre && result.rounds.empty()) {
    result.rounds.push_back(std::move(*centre));
    result.spread = {.stddev_us = stddev_us, .repetitions = repetitions};
  }
  if (result.rounds.empty() && !result.failure) {
    result.failure = {.kind = Failure::Kind::error, .detail = "no time was measured"};
  }
}

}  // namespace blaswatch
