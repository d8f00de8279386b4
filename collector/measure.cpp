#include "collector/measure.h"

#include <spdlog/spdlog.h>

#include <numeric>
#include <random>

#include "analysis/wording.h"
#include "collector/doubt.h"
#include "collector/exec/program_rounds.h"
#include "collector/interrupt.h"
#include "collector/rounds.h"
#include "core/date.h"
#include "core/error.h"

namespace blaswatch {
namespace {

std::string random_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

void warn_of_no_plain_kernel(const Report& report) {
  std::vector<std::string_view> names;
  for (const Result& result : report.results) {
    if (!result.failure && !result.rounds.front().counters.contains(counter::kNaiveUs)) {
      names.emplace_back(result.name);
    }
  }
  if (!names.empty()) {
    spdlog::warn(
        "No plain kernel for {}: there is none for large calls, trsm, epilogues, 8-bit types, "
        "alias, streams or load",
        list_some(names));
  }
}

template <typename AnyRounds>
void take_all_rounds(const MeasurementPlan& plan, AnyRounds& rounds,
                     const std::function<std::vector<Report>()>& reports) {
  std::vector<size_t> places(plan.cases.size());
  std::iota(places.begin(), places.end(), 0);

  rounds.take(places, plan.rounds.value_or(kFirstRounds), plan.rounds ? 0 : kFurtherRounds);
  for (int taken = kFirstRounds; !plan.rounds && taken < kMostRounds; taken += kFurtherRounds) {
    const auto doubtful = cases_in_doubt(reports(), plan.judging);
    places.clear();
    for (size_t place = 0; place < plan.cases.size(); ++place) {
      if (doubtful.contains(plan.cases[place])) {
        places.push_back(place);
      }
    }
    if (places.empty()) {
      return;
    }
    rounds.take(places, kFurtherRounds, taken < kMostRoundsForPrecision ? kFurtherRounds : 0);
  }
}

template <typename AnyRounds>
Measurement measure_by(const MeasurementPlan& plan) {
  const InterruptWatch watch;
  const std::string session = random_id();
  const std::string date = format_date(current_time());
  AnyRounds rounds(plan);
  const auto reports = [&] {
    std::vector<Report> all = rounds.reports();
    for (size_t index = 0; index < all.size(); ++index) {
      all[index].context.insert({{key::kFormat, "1"},
                                 {key::kDate, date},
                                 {key::kTrack, "main"},
                                 {key::kRunId, fmt::format("{}-{}", session, index)},
                                 {key::kSessionId, session},
                                 {key::kSessionIndex, std::to_string(index)}});
    }
    return all;
  };

  Measurement measurement;
  try {
    take_all_rounds(plan, rounds, reports);
  } catch (const Interrupted&) {
    measurement.interrupted = true;
  } catch (const Error& problem) {
    // Ctrl-C can make a worker fail to start in other ways than by ending it.
    measurement.interrupted = InterruptWatch::interrupted();
    measurement.error = measurement.interrupted ? "" : problem.what();
  }
  measurement.reports = reports();
  if (measurement.ended_early() &&
      std::ranges::all_of(measurement.reports, [](const Report& r) { return r.results.empty(); })) {
    if (!measurement.interrupted) {
      throw Error("{}", measurement.error);
    }
    throw Interrupted();
  }
  for (Report& report : measurement.reports) {
    if (measurement.ended_early()) {
      report.context[key::kInterrupted] = "true";
    }
  }
  if (measurement.reports.front().context.contains(key::kOtherGpuProcesses)) {
    spdlog::warn("Another process was using the GPU, so times may be off: see nvidia-smi");
  }
  if (plan.naive) {
    warn_of_no_plain_kernel(measurement.reports.front());
  }
  return measurement;
}

}  // namespace

Measurement measure(const MeasurementPlan& plan) {
  return plan.program ? measure_by<exec::ProgramRounds>(plan) : measure_by<Rounds>(plan);
}

}  // namespace blaswatch
