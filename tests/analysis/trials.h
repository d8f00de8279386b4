#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <random>

#include "analysis/compare.h"
#include "core/report_file.h"

// Trials of the verdicts with known answers. The tests run a few, and perf/verdicts.cpp many.
namespace blaswatch::trials {

inline constexpr std::array kRecordings{"h100-cublas-12.4.5.8",
                                        "h100-cublas-12.8.4.1",
                                        "h100-cublas-13.1.0.3",
                                        "h100-cublas-13.3.0.5",
                                        "h100-second-card-cublas-13.1.0.3",
                                        "h200-cublas-13.1.0.3"};

inline const Report& recording(const char* name) {
  static std::map<std::string, Report> read;
  if (!read.contains(name)) {
    read[name] = read_report(fmt::format("{}/data/recordings/{}.json.gz", PROJECT_DIR, name));
  }
  return read[name];
}

inline Report with_rounds(Report report, const std::vector<size_t>& kept, double factor = 1) {
  for (Result& result : report.results) {
    std::vector<Round> rounds;
    for (const size_t index : kept) {
      rounds.push_back(result.rounds.at(index));
      rounds.back().time_us *= factor;
    }
    result.rounds = rounds;
  }
  return report;
}

using Random = std::mt19937_64;
// Draws one round's time of the case with this index.
using Machine = std::function<double(size_t index, Random& random)>;

// Real noise: a case's rounds stray as its rounds do in all the recordings.
inline Machine resampled_gpu() {
  std::map<std::string, std::vector<double>> strays;
  for (const char* name : kRecordings) {
    for (const Result& result : recording(name).results) {
      double mean = 0;
      const auto rounds = static_cast<double>(result.rounds.size());
      for (const Round& round : result.rounds) {
        mean += round.time_us / rounds;
      }
      for (const Round& round : result.rounds) {
        // Rounds lie nearer to their own mean than to the true one.
        strays[result.name].push_back(
            std::pow(round.time_us / mean, std::sqrt(rounds / (rounds - 1))));
      }
    }
  }
  std::vector<std::vector<double>> times;
  for (const Result& result : recording(kRecordings[2]).results) {
    for (double& time : times.emplace_back(strays[result.name])) {
      time *= result.rounds[0].time_us;
    }
  }
  return [times](size_t index, Random& random) {
    return times[index][random() % times[index].size()];
  };
}

// Made up, and harsher than the recordings: heavy tails, CUPTI's ticks on calls from 2 µs, and one
// case in ten with a second kind of process, up to 10% slower.
inline double harsh_gpu(size_t index, Random& random) {
  double time = 2 * std::pow(1.06, index % 97);
  time *= std::exp((0.003 + (0.012 / time)) * std::student_t_distribution(3.0)(random));
  const auto kind = static_cast<double>(index / 10 % 5) + 1;
  if (index % 10 == 3 && std::bernoulli_distribution(0.1 * kind)(random)) {
    time *= 1.03 + (0.01 * static_cast<double>(index / 50 % 8));
  }
  return 0.032 * std::round(time / 0.032);
}

// Made up: noise of 10 to 50%, and a round in four shares its core.
inline double busy_cpu(size_t index, Random& random) {
  const double noise = 0.1 + (0.1 * static_cast<double>(index % 5));
  return 20 * std::pow(1.1, index % 50) * std::lognormal_distribution(0.0, noise)(random) *
         (random() % 4 == 0 ? 2 : 1);
}

// Made up: quiet rounds, but a third of them at half speed.
inline double shared_core(size_t index, Random& random) {
  return 20 * std::pow(1.1, index % 50) * std::lognormal_distribution(0.0, 0.01)(random) *
         (random() % 3 == 0 ? 2 : 1);
}

struct Session {
  size_t cases = 1000;
  double threshold = 0.02;
  double drift = 0;  // the noise that a process gives all its cases alike
  // What a slow kind of process adds to two cases in five. Every other round is meant to have one
  // on
  // both sides, and one process in eight is mistaken.
  double launch_gap_us = 0;
  double planted = 1;  // the slowdown of every tenth case
  // The rounds that a case has at each look. Only one that is not `same` gets more.
  std::vector<size_t> looks{4, 8, 16, 32};
};

struct Outcome {
  size_t found = 0;
  size_t planted = 0;
  size_t false_alarms = 0;  // sessions with any case falsely slower
  size_t unsure = 0;
  size_t rounds = 0;  // of one side
};

inline bool is_planted(const Session& session, size_t index) {
  return session.planted != 1 && index % 10 == 0;
}

inline Outcome outcome_of(const Comparison& comparison, const Session& session) {
  Outcome outcome{.unsure = comparison.count(CaseVerdict::unsure)};
  for (const CaseComparison& compared : comparison.cases) {
    const bool planted = is_planted(session, std::stoul(compared.name));
    const size_t slower = compared.verdict == CaseVerdict::slower ? 1 : 0;
    outcome.planted += planted ? 1 : 0;
    outcome.found += planted ? slower : 0;
    outcome.false_alarms |= planted ? 0 : slower;
    outcome.rounds += compared.base->summary->rounds;
  }
  return outcome;
}

// Measures two sides in turn, as the collector does.
inline Outcome run_session(const Machine& machine, const Session& session, Random& random) {
  std::array<Report, 2> sides;
  std::array<std::vector<double>, 2> speeds;  // of each round's process
  std::array<std::vector<double>, 2> gaps_us;
  Comparison comparison;
  for (const size_t side : {0, 1}) {
    sides.at(side).context = {
        {key::kFormat, "1"}, {key::kTimer, "cupti-span"}, {key::kSessionId, "made up"}};
    while (speeds.at(side).size() < session.looks.back()) {
      const bool is_slow = (speeds.at(side).size() % 2 == 1) != (random() % 8 == 0);
      gaps_us.at(side).push_back(is_slow ? session.launch_gap_us : 0);
      speeds.at(side).push_back(std::exp(session.drift * std::normal_distribution()(random)));
    }
  }
  for (size_t index = 0; index < session.cases; ++index) {
    comparison.cases.push_back({.name = std::to_string(index)});
    sides[0].results.push_back({.name = std::to_string(index)});
  }
  sides[1].results = sides[0].results;
  const auto measure = [&](size_t side, size_t index, size_t rounds, double factor) {
    for (auto& own = sides.at(side).results[index].rounds; own.size() < rounds;) {
      const double gap_us = index % 5 < 2 ? gaps_us.at(side)[own.size()] : 0;
      own.push_back(
          {.time_us = factor * speeds.at(side)[own.size()] * (machine(index, random) + gap_us)});
    }
  };
  for (const size_t rounds : session.looks) {
    for (const CaseComparison& compared : comparison.cases) {
      if (const size_t index = std::stoul(compared.name); compared.verdict != CaseVerdict::same) {
        measure(0, index, rounds, 1);
        measure(1, index, rounds, is_planted(session, index) ? session.planted : 1);
      }
    }
    comparison = compare(sides[0], sides[1], {.threshold = session.threshold});
  }
  return outcome_of(comparison, session);
}

inline Outcome run_sessions(const Machine& machine, const Session& session, int count, int seed) {
  Random random(seed);
  Outcome sum;
  for (int done = 0; done < count; ++done) {
    const Outcome outcome = run_session(machine, session, random);
    for (const auto field : {&Outcome::found, &Outcome::planted, &Outcome::false_alarms,
                             &Outcome::unsure, &Outcome::rounds}) {
      sum.*field += outcome.*field;
    }
  }
  return sum;
}

}  // namespace blaswatch::trials
