#include "analysis/load_change.h"

#include <fmt/format.h>

#include <cmath>

#include "analysis/sustained.h"

namespace blaswatch {
namespace {

constexpr double kLeastShareAtRest = 0.5;
constexpr double kHotterC = 5;

std::string went(std::string_view what, std::optional<double> from, std::optional<double> to,
                 std::string_view unit) {
  return from && to ? fmt::format(", {} {:.0f} to {:.0f} {}", what, *from, *to, unit) : "";
}

}  // namespace

std::optional<LoadChange> load_change(const Result& base, const Result& next, bool side_by_side) {
  const auto from = sustained_of(base);
  const auto to = sustained_of(next);
  if (!from || !to || base.failure || next.failure) {
    return std::nullopt;
  }
  const double at_rest = std::log(to->rested_us / from->rested_us);
  const double change = at_rest + std::log(to->ratio / from->ratio);
  if (at_rest * change >= kLeastShareAtRest * change * change) {
    return std::nullopt;
  }
  const std::string state = went("clock", from->sm_mhz, to->sm_mhz, "MHz") +
                            went("power", from->power_w, to->power_w, "W") +
                            went("temperature", from->temperature_c, to->temperature_c, "C");
  if (!from->settled_after_s || !to->settled_after_s) {
    return LoadChange{.detail = "only under load, which did not settle" + state};
  }
  const Sustained& slow = change > 0 ? *to : *from;
  const Sustained& fast = change > 0 ? *from : *to;
  if (slow.gap == Gap::none || slow.gap == Gap::other) {
    return std::nullopt;
  }
  const bool hotter = (slow.gap == Gap::heat && fast.gap != Gap::heat) ||
                      (slow.temperature_c && fast.temperature_c &&
                       *slow.temperature_c - *fast.temperature_c >= kHotterC);
  return LoadChange{
      .is_cards_doing = hotter || !side_by_side || slow.gap == Gap::clock,
      .detail = fmt::format(
          "only under load, where the {} is {}{}", change > 0 ? "new run" : "base",
          slow.gap == Gap::clock ? "clocked lower"
                                 : fmt::format("throttled more, by {}", name_of(slow.gap)),
          state)};
}

}  // namespace blaswatch
