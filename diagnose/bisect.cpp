#include "diagnose/bisect.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <map>
#include <numeric>
#include <ranges>

#include "analysis/release.h"
#include "collector/installed.h"
#include "collector/library_choice.h"
#include "core/case.h"
#include "core/error.h"
#include "diagnose/trial.h"

namespace blaswatch {
namespace {

std::vector<std::string> releases_between(const std::string& good, const std::string& bad) {
  const auto first = version_of(identify(good), VersionQuery::Of::cublas);
  const auto last = version_of(identify(bad), VersionQuery::Of::cublas);
  if (!first || !last) {
    throw Error("only cuBLAS has known releases: name the libraries to try with --between");
  }
  if (*first > *last) {
    throw Error("the good cuBLAS, {}, is newer than the bad one, {}: swap --good and --bad",
                first->text(), last->text());
  }
  std::vector<std::string> versions;
  for (const Release& release : known_releases()) {
    if (*first < release.cublas && release.cublas < *last) {
      versions.push_back(release.cublas.text());
    }
  }
  return versions;
}

Comparison try_pair(MeasurementPlan plan, const std::string& base, const std::string& next) {
  plan.libraries = {base, next};
  const auto reports = run_trial(plan, plan.cases);
  Comparison comparison = compare(reports[0], reports[1], plan.judging);
  spdlog::info("{} against {}: {}", comparison.next.label, comparison.base.label,
               name_of(comparison.cases.front().verdict));
  return comparison;
}

std::string why_nothing_to_bisect(const Comparison& ends) {
  switch (ends.cases.front().verdict) {
    case CaseVerdict::failing:
    case CaseVerdict::fixed:
      return "The case fails in the good release too: give an earlier --good.";
    case CaseVerdict::unsure:
    case CaseVerdict::missing:
      return "The two could not be told apart: try again on a quiet device.";
    default:
      return "The bad release is neither slower nor broken: nothing to bisect.";
  }
}

}  // namespace

Comparison bisect(const MeasurementPlan& plan, std::vector<std::string> between) {
  if (parse_case(plan.cases.front()).alias != Alias::none) {
    throw Error(
        "no release supports a call in place, so none broke it: give `run` a --lib for each to see "
        "where it works");
  }
  const std::string& good = plan.libraries.front();
  std::string last_good = good;
  std::string first_bad = plan.libraries.back();
  if (between.empty()) {
    between = releases_between(good, first_bad);
  }
  Comparison answer = try_pair(plan, good, first_bad);
  if (answer.verdict > Verdict::slower) {
    answer.notes.push_back(why_nothing_to_bisect(answer));
    return answer;
  }
  // Where the case is broken, a release that is only slower is not the one sought.
  const Verdict sought = answer.verdict;

  std::vector<size_t> open(between.size());
  std::iota(open.begin(), open.end(), 0);
  std::map<size_t, std::string> untried;
  while (!open.empty()) {
    const auto middle = open.begin() + (std::ssize(open) / 2);
    const size_t place = *middle;
    try {
      const std::string library = choose_library(between[place]);
      Comparison trial = try_pair(plan, good, library);
      // One that is broken hides whether it is slow.
      if (trial.verdict == Verdict::unknown || trial.verdict < sought) {
        throw Error("its verdict is {}", name_of(trial.verdict));
      }
      if (trial.verdict == sought) {
        first_bad = library;
        answer = std::move(trial);
        open.erase(middle, open.end());
        untried.erase(untried.lower_bound(place), untried.end());
      } else {
        last_good = library;
        open.erase(open.begin(), middle + 1);
        untried.erase(untried.begin(), untried.lower_bound(place));
      }
    } catch (const Error& problem) {
      spdlog::warn("Skipping {}: {}", between[place], problem.what());
      untried[place] = between[place];
      open.erase(middle);
    }
  }

  // Neighbours name the cause best. A slowdown that came in small steps shows only from the start.
  if (last_good != good) {
    if (Comparison step = try_pair(plan, last_good, first_bad); step.verdict == sought) {
      answer = std::move(step);
    }
  }
  answer.summary =
      fmt::format("{} is the first known release in which {} is {}.", answer.next.label,
                  plan.cases.front(), name_of(answer.cases.front().verdict));
  if (!untried.empty()) {
    answer.summary += fmt::format(" It may have begun in {}, which could not be judged.",
                                  fmt::join(untried | std::views::values, " or "));
  }
  return answer;
}

}  // namespace blaswatch
