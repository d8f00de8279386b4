#include "analysis/change/jump.h"

#include <algorithm>
#include <cmath>

namespace blaswatch::change {
namespace {

// Healthy cards of one model were seen to differ by up to 17% in a case.
constexpr double kMostBetweenCards = 0.22;  // 25%
constexpr int kRunsToBlameCard = 3;
constexpr int kRunsToShowNoise = 4;
constexpr int kRunsPastBusyHost = 5;
constexpr int kMostRunsToConfirm = 6;
constexpr size_t kMostRunsHeld = 10;
// For a series and run: a suite of 1,000 cases is fooled once in ten years.
constexpr double kChanceOfSpikesInARow = 2.5e-7;
// For runs that lie high together, though not each past its bar.
constexpr double kErrorsToConfirm = 5.5;

// Whether the cards that it was seen on cannot explain it.
bool is_beyond_cards(const Jump& jump, const Cards& cards) {
  const auto on = [&jump](auto test) { return std::ranges::any_of(jump.points, test); };
  // An offset that no steady run has borne out may itself come from a spike.
  const double offset = cards.find(jump.points.back().card).offset;
  const double size = std::min(std::abs(jump.size()), std::abs(jump.size() + offset));
  if (size > kMostBetweenCards || on(&Point::new_kernels) ||
      on([&](const Point& point) { return cards.find(point.card).steady; })) {
    return true;
  }
  // Two new cards against a single old one: the old one may be the odd one.
  return cards.steady_count() > 1 &&
         on([&](const Point& point) { return point.card != jump.points.front().card; });
}

double scatter_of(const Jump& jump) {
  const double size = jump.size();
  double squares = 0;
  for (const Point& point : jump.points) {
    squares += (point.residual - size) * (point.residual - size);
  }
  return std::sqrt(squares / static_cast<double>(jump.points.size() - 1));
}

}  // namespace

bool Point::stands_out() const { return std::abs(residual) > bar; }

double Jump::size() const {
  std::vector<Point> sorted = points;
  std::ranges::sort(sorted, {}, [](const Point& point) { return std::abs(point.residual); });
  return sorted.at((sorted.size() - 1) / 2).residual;
}

bool Jump::is_continued_by(const Point& point) const {
  const double share = point.residual / size();
  return share > 0.5 && share < 2 &&
         (std::abs(point.residual) > 0.75 * point.bar || !points.front().stands_out());
}

bool Jump::is_level() const {
  return std::abs(points.front().residual - points.back().residual) < 0.9 * points.back().bar;
}

Jump::Verdict Jump::judge(const Cards& cards, const Mean& level, const Noise& noise,
                          int runs_to_confirm) const {
  const Point& first = points.front();
  const Point& last = points.back();
  const auto runs = static_cast<int>(std::ranges::count(points, false, &Point::remeasured));
  if (!is_beyond_cards(*this, cards)) {
    if (runs < std::max(kRunsToBlameCard, runs_to_confirm)) {
      return Verdict::wait;
    }
    // Where release and card changed together, the alert names both.
    return first.new_release ? Verdict::real : Verdict::card;
  }
  if (last.stands_out() && (first.new_release || last.is_rebuilt())) {
    return Verdict::real;
  }
  const Mean held{.count = static_cast<float>(points.size())};
  // It is held for coming with a new build. The noise was a guess, and its own runs show better.
  if (!first.stands_out()) {
    if (runs >= kRunsToShowNoise &&
        size() > kErrorsToConfirm * error_between(level, held, {.of_mean = scatter_of(*this)})) {
      return Verdict::real;
    }
    return points.size() < kMostRunsHeld ? Verdict::wait : Verdict::noise;
  }
  const bool clear = std::ranges::all_of(points, &Point::stands_out) ||
                     std::abs(size()) > kErrorsToConfirm * error_between(level, held, noise);
  if (clear && last.remeasured) {
    return Verdict::real;
  }
  if (runs >= runs_to_confirm && level.count < static_cast<float>(runs_to_confirm - 1)) {
    return Verdict::false_start;
  }
  if (clear && runs >= runs_to_confirm) {
    return Verdict::real;
  }
  return points.size() < kMostRunsHeld ? Verdict::wait : Verdict::noise;
}

Jump::Verdict Jump::judge_of_host(const Cards& cards, int runs_to_confirm) const {
  const Point& first = points.front();
  const auto on_known_hosts = std::ranges::count_if(
      points, [&](const Point& point) { return cards.find(point.card).steady; });
  const bool follows_release = first.new_release && on_known_hosts >= 2;
  const int needed = follows_release
                         ? std::min(runs_to_confirm + (is_level() ? 0 : 1), kRunsPastBusyHost - 1)
                         : std::max(kRunsPastBusyHost, runs_to_confirm);
  if (std::ssize(points) < needed) {
    return Verdict::wait;
  }
  // Where every night brings another host, only a release can explain that all are slower.
  const bool on_several = points.back().card != first.card;
  return on_known_hosts >= 2 || (first.new_release && on_several) ? Verdict::real : Verdict::card;
}

bool can_rule_out_spikes(double results) { return results * results * kChanceOfSpikesInARow > 1; }

int runs_to_confirm(double spike_rate) {
  int runs = 2;
  while (runs < kMostRunsToConfirm && std::pow(spike_rate, runs) > kChanceOfSpikesInARow) {
    ++runs;
  }
  return runs;
}

}  // namespace blaswatch::change
