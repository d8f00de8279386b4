#include "analysis/workload_wording.h"

#include <algorithm>

#include "analysis/command.h"
#include "analysis/release.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

constexpr double kShareOfMainCalls = 0.9;

std::string_view library_of(const Comparison& comparison) {
  const auto& runs = comparison.base.runs;
  if (runs.empty() || is_cublas(runs.front().context)) {
    return "cuBLAS";
  }
  return is_cudss(runs.front().context) ? "cuDSS" : "BLAS";
}

std::string how_to_measure_the_rest(const Comparison& comparison) {
  std::vector<std::string_view> missing;
  for (const CaseComparison& compared : comparison.cases) {
    if (compared.verdict == CaseVerdict::missing) {
      missing.emplace_back(compared.name);
    }
  }
  if (missing.empty() || comparison.base.runs.empty() || comparison.next.runs.empty()) {
    return {};
  }
  const std::string flags =
      library_flags(comparison.base.runs.front().context, comparison.next.runs.front().context);
  const std::string command = command_to_measure(missing, flags);
  if (command.empty()) {
    return {};
  }
  return missing.size() > kMostCasesInCommand
             ? "To measure the rest, name the workload's file: blaswatch run FILE" + flags
             : "To measure the rest: " + command;
}

}  // namespace

std::string movement(double ratio) {
  const double percent = 100 * std::abs(ratio - 1);
  return percent < 0.05 ? "stays the same"
                        : fmt::format("{} {:.1f}%", ratio < 1 ? "falls" : "rises", percent);
}

std::string change_of_job(const Comparison& comparison) {
  return comparison.ratio
             ? fmt::format("your job's {} {} {}", library_of(comparison),
                           rules_of(comparison.metric).title, movement(*comparison.ratio))
             : "";
}

std::string main_calls_of_job(const Comparison& comparison, const WorkloadTotal& total) {
  std::vector<std::pair<double, std::string_view>> shares;  // of the rise
  for (const CaseComparison& compared : comparison.cases) {
    if (compared.ratio && compared.base && compared.base->summary) {
      const double added_us = static_cast<double>(compared.calls.value_or(1)) *
                              time_in(*compared.base->summary, comparison.metric).value_or(0) *
                              (*compared.ratio - 1);
      shares.emplace_back(added_us / (total.next_us - total.base_us), compared.name);
    }
  }
  std::ranges::sort(shares, std::greater());
  std::vector<std::string_view> names;
  double sum = 0;
  for (const auto& [share, name] : shares) {
    if (sum < kShareOfMainCalls) {
      sum += share;
      names.push_back(name);
    }
  }
  // Gains elsewhere can leave these with more than the whole.
  return fmt::format(
      "{} {} of that: {}",
      names.size() == 1 ? "this call makes" : fmt::format("these {} calls make", names.size()),
      sum > 0.995 ? "all" : fmt::format("{:.0f}%", 100 * sum), list_some(names));
}

void add_notes_on_job(Comparison& comparison) {
  auto& notes = comparison.notes;
  notes.push_back(fmt::format("Time outside {} is not counted.", library_of(comparison)));
  if (std::string command = how_to_measure_the_rest(comparison); !command.empty()) {
    notes.push_back(std::move(command));
  }
}

}  // namespace blaswatch
