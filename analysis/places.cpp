#include "analysis/places.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <ranges>
#include <span>
#include <tuple>
#include <utility>

#include "analysis/summary.h"

namespace blaswatch {

Place place_of(const Context& context, std::string release, std::vector<Attempt> attempts) {
  std::ranges::sort(attempts, std::greater(), [](const Attempt& attempt) {
    return std::tie(attempt.date, attempt.run, attempt.handle);
  });
  const auto recent = std::span(attempts).first(std::min(attempts.size(), kRunsOfPlace));
  const auto fails = [](const Attempt& attempt) { return attempt.failure.has_value(); };
  const bool fails_now = fails(recent.front());
  const auto turn = std::ranges::find(recent, !fails_now, fails);
  Place place{.context = &context,
              .release = std::move(release),
              .state = fails_now ? PlaceState::fails : PlaceState::works,
              .runs = static_cast<int>(recent.size()),
              .failed = static_cast<int>(std::ranges::count_if(recent, fails)),
              .evidence = recent.front()};
  // One failure, or one run since the turn, may be chance.
  place.has_turned = turn != recent.end() && turn - recent.begin() > 1 && place.failed > 1 &&
                     std::ranges::count(turn, recent.end(), fails_now, fails) == 0;
  if (turn != recent.end() && !place.has_turned) {
    place.state = PlaceState::flaky;
    place.evidence = *std::ranges::find_if(recent, fails);
    const auto oldest_first = recent | std::views::reverse;
    place.failing_since = std::ranges::find_if(oldest_first, fails)->date;
  } else if (fails_now) {
    const auto last_good = std::ranges::find_if_not(attempts, fails);
    place.has_turned = last_good != attempts.end();
    place.failing_since = std::prev(last_good)->date;
  }
  return place;
}

std::string_view short_card(std::string_view id) {
  constexpr std::string_view kForm = "GPU-00000000-0000-0000-0000-000000000000";
  return id.size() == kForm.size() && id.starts_with("GPU-") ? id.substr(0, kForm.find('-', 4))
                                                             : id;
}

bool has_fault(const Place& place) {
  return place.evidence.failure && is_fault({.kind = *place.evidence.failure});
}

}  // namespace blaswatch
