#include "diagnose/hunt.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "analysis/wording.h"
#include "collector/installed.h"
#include "collector/interrupt.h"
#include "core/error.h"
#include "diagnose/case_edit.h"
#include "diagnose/leads.h"
#include "diagnose/shapes.h"
#include "diagnose/trial.h"

namespace blaswatch {
namespace {

using Clock = std::chrono::steady_clock;
using Names = std::vector<std::string>;

constexpr double kSearchShare = 0.8;  // of the time; the rest confirms
constexpr double kCliffThreshold = 0.5;
constexpr double kScreeningMargin = 0.05;  // one round is this far off now and then
constexpr std::int64_t kCliffPadding = 16;
constexpr size_t kMostGroups = 30;  // that are followed and confirmed
constexpr size_t kConfirmedOfGroup = 4;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Sizes batches so that each takes about the time that it is given.
class Pace {
 public:
  explicit Pace(double first_size) : cases_a_second_(first_size) {}

  void run(double seconds, const std::function<void(size_t cases)>& batch) {
    const auto cases = std::clamp(cases_a_second_ * seconds, 20.0, 50'000.0);
    const auto start = Clock::now();
    batch(static_cast<size_t>(cases));
    cases_a_second_ = cases / seconds_since(start);
  }

 private:
  double cases_a_second_;
};

class Hunt {
 public:
  Hunt(MeasurementPlan plan, std::uint64_t seed)
      : plan_(std::move(plan)),
        shapes_(seed, value_of(identify(plan_.libraries.front()), key::kBlasLibrary) == kCublas) {
    if (seeks_cliffs()) {
      plan_.judging.threshold = std::max(plan_.judging.threshold, kCliffThreshold);
    }
  }

  // Checking is several times as quick as timing, so it gets batches of its own.
  void check_batch(size_t cases) {
    const Names batch = next_batch(cases, true);
    const Measurement measurement = attempt_trial(plan_, batch, 0);
    for (const Report& report : measurement.reports) {
      for (const Result& result : report.results) {
        if (result.failure && is_fault(*result.failure)) {
          untimed_faults_.push_back(result.name);
          unplaced_.add_fault(report.context, result);
        }
      }
    }
    require_whole(measurement);
    tried_.insert(batch.begin(), batch.end());
  }

  void time_batch(size_t cases) {
    Names batch = next_batch(cases, false);
    batch.insert(batch.end(), untimed_faults_.begin(), untimed_faults_.end());
    measure_into(leads_, batch, 1);
    untimed_faults_.clear();
    unplaced_ = {};
    tried_.insert(batch.begin(), batch.end());
  }

  // Only what fresh rounds show again counts.
  [[nodiscard]] std::vector<std::vector<Lead>> confirm() const {
    Names batch = untimed_faults_;
    for (const auto& group : followed_groups()) {
      batch.push_back(worst_of(group).name);
      for (const Lead& lead : std::span(group).first(std::min(group.size(), kConfirmedOfGroup))) {
        batch.push_back(lead.name);
      }
    }
    Leads confirmed;
    if (!batch.empty()) {
      measure_into(confirmed, batch, 6);
    }
    return confirmed.groups();
  }

  [[nodiscard]] std::vector<std::vector<Lead>> unconfirmed() const {
    auto groups = unplaced_.groups();
    std::ranges::move(leads_.groups(), std::back_inserter(groups));
    return groups;
  }

  [[nodiscard]] bool seeks_cliffs() const { return plan_.libraries.size() == 1; }
  [[nodiscard]] size_t tried() const { return tried_.size(); }

 private:
  [[nodiscard]] std::vector<std::vector<Lead>> followed_groups() const {
    auto groups = leads_.groups();
    groups.resize(std::min(groups.size(), kMostGroups));
    return groups;
  }

  // Up to half follows leads towards smaller and worse cases. The rest is new ground.
  Names next_batch(size_t cases, bool of_faults) {
    auto groups = followed_groups();
    std::erase_if(groups, [&](const auto& group) { return group.front().is_fault != of_faults; });
    Names batch;
    for (const auto& group : groups) {
      const auto each = static_cast<int>(std::min<size_t>(cases / 4 / groups.size(), 500));
      for (const Lead* lead : {&group.front(), &worst_of(group)}) {
        std::ranges::move(shapes_.neighbours(lead->name, each), std::back_inserter(batch));
      }
    }
    while (batch.size() < cases) {
      batch.push_back(shapes_.draw());
    }
    return batch;
  }

  void measure_into(Leads& leads, Names batch, int rounds) const {
    std::map<std::string, std::string> references;
    for (const std::string& name : Names(batch)) {
      references[name] = seeks_cliffs() ? padded(name, kCliffPadding).value_or(name) : name;
      batch.push_back(references[name]);
    }
    const Measurement measurement = attempt_trial(plan_, batch, rounds);
    const std::vector<Report>& reports = measurement.reports;
    for (const Report& report : reports) {
      for (const Result& result : report.results) {
        if (result.failure && is_fault(*result.failure)) {
          leads.add_fault(report.context, result);
        }
      }
    }
    require_whole(measurement);
    const Report base = standing_in(reports.front(), references);
    const Report& next = reports.back();
    for (const CaseComparison& judged : compare(base, next, plan_.judging).cases) {
      const double ratio = judged.ratio.value_or(1);
      const bool seems_slower = rounds == 1 && judged.verdict == CaseVerdict::unsure &&
                                ratio > 1 + plan_.judging.threshold + kScreeningMargin;
      if (judged.verdict == CaseVerdict::slower || seems_slower) {
        leads.add_slowdown(base.context, *find_result(base, judged.name), next.context,
                           *find_result(next, judged.name), ratio);
      }
    }
  }

  MeasurementPlan plan_;
  Shapes shapes_;
  Leads leads_;
  Names untimed_faults_;  // whose kernels, and so whose group, are not yet known
  Leads unplaced_;        // the same, in case it never will be
  std::set<std::string> tried_;
};

std::string describe_group(const std::vector<Lead>& group, bool is_cliff) {
  const Lead& smallest = group.front();
  if (smallest.is_fault) {
    return fmt::format("\n# {}\n{}\n", smallest.detail, smallest.name);
  }
  const std::string than =
      is_cliff ? " than " + padded(smallest.name, kCliffPadding).value_or("") : "";
  std::string text =
      fmt::format("\n# {} slower{}: {}\n", format_factor(smallest.ratio), than, smallest.detail);
  if (const Lead& worst = worst_of(group); &worst != &smallest) {
    text += fmt::format("# The worst like it, {} slower, is {}\n", format_factor(worst.ratio),
                        worst.name);
  }
  return text + smallest.name + "\n";
}

}  // namespace

Catch hunt(const MeasurementPlan& plan, double seconds, std::uint64_t seed) {
  const auto start = Clock::now();
  const InterruptWatch watch;
  Hunt search(plan, seed);
  Catch found;
  Pace checking(500);
  Pace timing(60);
  const auto left = [&] { return (kSearchShare * seconds) - seconds_since(start); };
  // Each batch starts processes and loads kernels, so a few long ones get further than many.
  const double batch_seconds = std::clamp(seconds / 8, 0.5, 20.0);
  try {
    do {
      checking.run(std::min(batch_seconds, left() / 2),
                   [&](size_t cases) { search.check_batch(cases); });
      timing.run(std::min(batch_seconds, left()), [&](size_t cases) { search.time_batch(cases); });
      spdlog::info("Tried {} in {:.0f} s", count_of(search.tried(), "case"), seconds_since(start));
    } while (left() > batch_seconds / 2);
  } catch (const Interrupted&) {
    spdlog::warn("Interrupted: confirming what was found");
    found.ended_early = true;
    InterruptWatch::forget();
  } catch (const Error& problem) {
    if (search.tried() == 0 && search.unconfirmed().empty()) {
      throw;
    }
    spdlog::warn("The search ends early: {}", problem.what());
    found.ended_early = true;
  }

  auto groups = search.unconfirmed();
  const size_t leads = groups.size();
  std::string caveat;
  try {
    groups = search.confirm();
  } catch (const std::runtime_error& problem) {
    caveat = fmt::format("# None is confirmed: {}.\n", problem.what());
  }
  if (groups.size() < leads) {
    caveat = fmt::format("# {} did not show again, or ranked below the {} that are followed.\n",
                         count_of(leads - groups.size(), "further lead"), kMostGroups);
  }
  found.problems = groups.size();
  found.suite = fmt::format("# {} among {}, with seed {}. Each is shown by its smallest case.\n{}",
                            count_of(groups.size(), "problem"),
                            count_of(search.tried(), "random case"), seed, caveat);
  for (const auto& group : groups) {
    found.suite += describe_group(group, search.seeks_cliffs());
  }
  return found;
}

}  // namespace blaswatch
