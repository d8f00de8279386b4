#include "analysis/measured_releases.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/judgement.h"
#include "analysis/release.h"
#include "analysis/run_choice.h"

namespace blaswatch {
namespace {

using Of = VersionQuery::Of;

// Each costs a comparison, and an answer's time must not grow with history.
constexpr size_t kMostReleasesTried = 4;

}  // namespace

RunHeads runs_of(const RunHeads& runs, const VersionQuery& query) {
  return select_runs(runs, Selector::of(query));
}

std::map<Version, RunHeads> releases_in(const RunHeads& runs, Of of) {
  std::map<Version, RunHeads> releases;
  ReleaseCache release(of == Of::cuda ? Of::cublas : of);
  for (const RunHead* run : runs) {
    if (const auto& version = release(run->context)) {
      releases[*version].push_back(run);
    }
  }
  return releases;
}

std::string resolved_name(const RunHeads& runs, Of of) {
  const bool of_cublas = of == Of::cuda || of == Of::cublas;
  for (const Of kind : {of_cublas ? Of::cublas : of, of_cublas ? Of::cuda : of}) {
    if (const auto version =
            runs.empty() ? std::nullopt : version_of(runs.front()->context, kind)) {
      return fmt::format("{}:{}", VersionQuery{.of = kind}.prefix(), version->text());
    }
  }
  return {};
}

std::string nearest_safe_release(const Archive& archive, const RunHeads& runs, const RunHeads& base,
                                 const VersionQuery& to, const CompareOptions& options) {
  struct Candidate {
    const RunHeads* runs;
    std::ptrdiff_t place;
  };
  const auto releases = releases_in(runs, to.of);
  const auto is_before_target = [&](const RunHeads& members) {
    const auto version = version_of(members.front()->context, to.of);
    return !version || *version < to.version || version->is_under(to.version);
  };
  const RunHeads target = runs_of(runs, to);
  const auto holds = [](const RunHeads& members, const RunHeads& some) {
    return !some.empty() && std::ranges::find(members, some.front()) != members.end();
  };
  // Places are even, so that a target nobody measured falls between two.
  std::vector<Candidate> candidates;
  std::ptrdiff_t place = 0;
  std::ptrdiff_t base_place = 0;
  std::ptrdiff_t target_place = -1;
  for (const auto& [version, members] : releases) {
    if (is_before_target(members)) {
      target_place = place + (holds(members, target) ? 0 : 1);
    }
    base_place = holds(members, base) ? place : base_place;
    candidates.push_back({.runs = &members, .place = place});
    place += 2;
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return candidate.place == target_place ||
           (candidate.place - base_place) * (target_place - base_place) <= 0;
  });
  std::ranges::sort(candidates, {}, [&](const Candidate& candidate) {
    return std::pair(std::abs(candidate.place - target_place), -candidate.place);
  });
  candidates.resize(std::min(candidates.size(), kMostReleasesTried));
  for (const Candidate& candidate : candidates) {
    const auto judge = [&] {
      return judge_pairing(pair_cases(archive, base, *candidate.runs), options).verdict;
    };
    if (share_a_timer(base, *candidate.runs) &&
        (options.recall_verdict ? options.recall_verdict(base, *candidate.runs, judge) : judge()) ==
            Verdict::safe) {
      return resolved_name(*candidate.runs, to.of);
    }
  }
  return {};
}

}  // namespace blaswatch
