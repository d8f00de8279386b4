#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <deque>

#include "analysis/compare.h"
#include "core/error.h"

// Made-up results and runs.
namespace blaswatch::made_up {

inline Result with_times(std::string name, const std::vector<double>& times) {
  Result result{.name = std::move(name)};
  for (const double time : times) {
    result.rounds.push_back({.time_us = time, .host_us = 5});
  }
  return result;
}

// Four rounds that agree to 0.2%.
inline Result steady(std::string name, double time, std::string label = "") {
  Result result = with_times(std::move(name), {time * 0.998, time, time, time * 1.002});
  result.label = std::move(label);
  return result;
}

inline Result failed(std::string name, std::string_view message) {
  return {.name = std::move(name), .failure = Failure::parse(message)};
}

inline Result with_counters(Result result, const Counters& counters) {
  for (Round& round : result.rounds) {
    round.counters.insert(counters.begin(), counters.end());
  }
  return result;
}

// 100 us at 1980 MHz when rested, and settled unless `counters` say otherwise.
inline Result under_load(double time, double mhz, Counters counters = {}) {
  counters.merge(Counters{{counter::kRestedUs, 100},
                          {counter::kRestedSmMhz, 1980},
                          {counter::kSmMhz, mhz},
                          {counter::kPowerW, 700},
                          {counter::kTemperatureC, 60},
                          {counter::kSettledAfterS, 2}});
  return with_counters(steady("sgemm/NN/64x64x64/load:sustained", time), counters);
}

// Cases sgemm/NN/Mx64x64, with M from `first`.
inline std::vector<Result> sweep(int count, double time = 100, int first = 1) {
  std::vector<Result> results;
  results.reserve(count);
  for (int m = first; m < first + count; ++m) {
    results.push_back(steady(fmt::format("sgemm/NN/{}x64x64", m), time));
  }
  return results;
}

inline Report report(std::vector<Result> results, Context context = {}) {
  context.merge(Context{{key::kFormat, "1"},
                        {key::kTimer, "cupti-span"},
                        {key::kGpu, "NVIDIA H100 80GB HBM3"},
                        {key::kGpuId, "a"},
                        {key::kBlasVersion, "12.8.4.1"},
                        {key::kDriverVersion, "580.65"}});
  return {.context = std::move(context), .results = std::move(results)};
}

inline const CaseComparison& case_in(const Comparison& comparison, const char* name) {
  return comparison.cases.at(std::ranges::find(comparison.cases, name, &CaseComparison::name) -
                             comparison.cases.begin());
}

inline auto refuses_with(const char* words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

// Each run is a day newer than the one before.
class History {
 public:
  History() = default;
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  void add(const std::string& id, const Report& run) {
    RunHead& head = heads_.emplace_back(head_of(run, id));
    head.handle = std::ssize(results_);
    head.date = Time(std::chrono::days(head.handle + 1));
    results_.push_back(std::make_shared<const std::vector<Result>>(run.results));
    archive.runs.push_back(&head);
  }

  Comparison compare(std::string_view base, std::string_view next) const {
    return blaswatch::compare(archive, Selector::parse(base), Selector::parse(next));
  }

  size_t loads = 0;
  Archive archive{.load = [this](const RunHead& head) {
    ++loads;
    return results_.at(head.handle);
  }};

 private:
  std::deque<RunHead> heads_;
  std::vector<Results> results_;
};

}  // namespace blaswatch::made_up
