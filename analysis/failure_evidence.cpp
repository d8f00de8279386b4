#include "analysis/failure_evidence.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "analysis/run.h"
#include "core/program_digest.h"

namespace blaswatch {
namespace {

// Where failures come at times, a place counts as working if luck would spare it less often.
constexpr double kMostLuck = 0.2;

bool is_same_build(const Place& a, const Place& b) {
  const auto digest = value_of(*a.context, kProgramDigest);
  return !digest.empty() && digest == value_of(*b.context, kProgramDigest);
}

// A card that goes bad, or a user's program that is changed, has worked with every older release.
bool is_outdated(const Place& good, const Places& failing) {
  const auto began_later = [&](const Place* bad) {
    return good.evidence.date < bad->failing_since;
  };
  const bool program_may_differ =
      good.context->contains(key::kProgram) &&
      std::ranges::none_of(failing, [&](const Place* bad) { return is_same_build(good, *bad); });
  return (program_may_differ && !failing.empty() && std::ranges::all_of(failing, began_later)) ||
         std::ranges::any_of(failing, [&](const Place* bad) {
           return bad->has_turned && began_later(bad) &&
                  card_of(*bad->context) == card_of(*good.context);
         });
}

}  // namespace

Evidence evidence_in(const std::vector<Place>& places) {
  Evidence evidence;
  for (const Place& place : places) {
    (place.state == PlaceState::works ? evidence.working : evidence.failing).push_back(&place);
  }
  // A GPU that declines the call, or one stray failure, says nothing of a fault that is steady.
  if (std::ranges::any_of(places, has_fault)) {
    std::erase_if(evidence.failing, [](const Place* place) { return !has_fault(*place); });
  }
  evidence.is_flaky = std::ranges::count(evidence.failing, PlaceState::fails, &Place::state) == 0;
  if (!evidence.is_flaky) {
    std::erase_if(evidence.failing, [](const Place* p) { return p->failed == 1 && p->runs > 2; });
  }
  const auto is_stale = [&](const Place* place) { return is_outdated(*place, evidence.failing); };
  std::ranges::copy_if(evidence.working, std::back_inserter(evidence.outdated), is_stale);
  std::erase_if(evidence.working, is_stale);
  if (!evidence.is_flaky) {
    return evidence;
  }
  double runs = 0;
  double failed = 0;
  for (const Place* place : evidence.failing) {
    runs += place->runs;
    failed += place->failed;
  }
  evidence.may_be_luck =
      std::erase_if(evidence.working, [&](const Place* place) {
        return runs > 0 && std::pow(1 - (failed / runs), place->runs) > kMostLuck;
      }) > 0;
  return evidence;
}

}  // namespace blaswatch
