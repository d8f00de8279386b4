#pragma once

#include <deque>

#include "tests/analysis/trials.h"

// Trials in which one half of each case's real rounds stands for another run.
namespace blaswatch::trials {

inline std::vector<const Report*> with_host_times() {
  static std::deque<Report> side_by_side;
  std::vector<const Report*> reports;
  for (const char* name : std::span(kRecordings).first(3)) {
    if (side_by_side.size() < 3) {
      side_by_side.push_back(
          read_report(fmt::format("{}/data/side-by-side/{}.json.gz", PROJECT_DIR, name)));
    }
    reports.push_back(&side_by_side.at(reports.size()));
  }
  for (const char* name : kRecordings) {
    reports.push_back(&recording(name));
  }
  return reports;
}

// The half that a round goes to, by its place among each four.
using Halving = std::array<size_t, 4>;
inline constexpr std::array<Halving, 3> kHalvings{{{0, 1, 0, 1}, {0, 0, 1, 1}, {0, 1, 1, 0}}};

inline Report half_of(Report report, const Halving& halving, size_t half) {
  for (Result& result : report.results) {
    size_t place = 0;
    std::erase_if(result.rounds, [&](const Round&) { return halving.at(place++ % 4) != half; });
  }
  return report;
}

inline Report slowed_on_host(Report report, size_t every, double factor, double added_us) {
  for (size_t index = 0; index < report.results.size(); index += every) {
    for (Round& round : report.results[index].rounds) {
      round.host_us = (round.host_us * factor) + added_us;
    }
  }
  return report;
}

inline Comparison host_time_of(const Report& base, const Report& next) {
  return compare(base, next,
                 {.metric = Metric::host_time, .threshold = rules_of(Metric::host_time).threshold});
}

inline Report with_naive(const Report& report, double factor) {
  Report library = half_of(report, kHalvings[0], 0);
  const Report plain = half_of(report, kHalvings[0], 1);
  for (size_t index = 0; index < report.results.size(); ++index) {
    for (size_t round = 0; round < plain.results[index].rounds.size(); ++round) {
      library.results[index].rounds.at(round).counters[counter::kNaiveUs] =
          factor * plain.results[index].rounds[round].time_us;
    }
  }
  return library;
}

}  // namespace blaswatch::trials
