#include "analysis/failure_factors.h"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "analysis/run.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

using namespace factor;  // NOLINT(google-build-using-namespace)

// In the order of the factors' bits.
using Words = std::array<std::string_view, 4>;

Words values_of(const Place& place, Factors factors) {
  const Context& context = *place.context;
  return {(factors & kRelease) != 0 ? std::string_view(place.release) : "",
          (factors & kGpu) != 0 ? value_of(context, key::kGpu) : "",
          (factors & kDriver) != 0 ? value_of(context, key::kDriverVersion) : "",
          (factors & kMachine) != 0 ? card_of(context) : ""};
}

std::set<Words> kinds_of(const Places& places, Factors factors) {
  std::set<Words> kinds;
  for (const Place* place : places) {
    kinds.insert(values_of(*place, factors));
  }
  return kinds;
}

// Two cards of one host may share its fault.
size_t count_machines(const Places& places) {
  std::set<std::string_view> hosts;
  for (const Place* place : places) {
    const auto host = value_of(*place->context, key::kHostName);
    hosts.insert(host.empty() ? card_of(*place->context) : host);
  }
  return std::min(hosts.size(), count_kinds(places, kMachine));
}

std::vector<Factors> simplest(std::vector<Factors> sets) {
  const auto size = [](Factors set) { return std::popcount(set); };
  std::ranges::stable_sort(sets, {}, size);
  const int fewest = sets.empty() ? 0 : size(sets.front());
  std::erase_if(sets, [&](Factors set) { return size(set) > fewest; });
  return sets;
}

std::string join_chosen(const Words& words, Factors factors, std::string_view between) {
  std::vector<std::string_view> chosen;
  for (size_t bit = 0; bit < words.size(); ++bit) {
    if ((factors >> bit & 1U) != 0 && !words.at(bit).empty()) {
      chosen.push_back(words.at(bit));
    }
  }
  return fmt::to_string(fmt::join(chosen, between));
}

std::string spell_machine(const Context& context) {
  const auto host = value_of(context, key::kHostName);
  const auto card = short_card(value_of(context, key::kGpuId));
  if (card.empty()) {
    return std::string(host);
  }
  return host.empty() ? fmt::format("card {}", card) : fmt::format("{} (card {})", host, card);
}

// Each factor's value, after its word in `before`.
std::string spell_place(const Place& place, Factors factors, const Words& before) {
  const std::string machine = spell_machine(*place.context);
  Words words = values_of(place, factors);
  words.back() = machine;
  std::array<std::string, 4> phrases;
  for (size_t bit = 0; bit < words.size(); ++bit) {
    phrases.at(bit) = fmt::format("{}{}", before.at(bit),
                                  words.at(bit).empty() ? "(not recorded)" : words.at(bit));
  }
  return join_chosen({phrases[0], phrases[1], phrases[2], phrases[3]}, factors, " ");
}

}  // namespace

std::vector<Factors> factors_between(const Places& failing, const Places& working) {
  std::vector<Factors> sets;
  for (Factors set = 1; set <= kAll; ++set) {
    const std::set<Words> bad = kinds_of(failing, set);
    if (std::ranges::none_of(working,
                             [&](auto* place) { return bad.contains(values_of(*place, set)); })) {
      sets.push_back(set);
    }
  }
  std::vector<Factors> others = sets;
  std::erase_if(others, [](Factors set) { return (set & kMachine) != 0; });
  others = simplest(std::move(others));
  sets = simplest(std::move(sets));
  if (others.empty()) {
    return sets;
  }
  // The machine explains whatever was never run twice on one. But several machines do not all fail
  // by chance; and for a GPU model, which no machine can change, a second one is all the proof
  // there is.
  const size_t machines = count_machines(failing);
  const bool is_as_simple = std::popcount(others.front()) == std::popcount(sets.front());
  const bool names_model =
      std::ranges::any_of(others, [](Factors set) { return (set & kGpu) != 0; });
  const bool spares_machine = (machines >= 3 && std::popcount(others.front()) <= 2) ||
                              (machines == 2 && is_as_simple && names_model);
  return spares_machine ? others : sets;
}

size_t count_kinds(const Places& places, Factors factors) {
  return kinds_of(places, factors).size();
}

std::string name_factors(Factors factors) {
  return join_chosen({"release", "gpu", "driver", "machine"}, factors, "+");
}

std::string spell_factors(Factors factors) {
  return join_chosen({"the release", "the GPU model", "the driver", "the machine"}, factors,
                     " and ") +
         (std::has_single_bit(factors) ? "" : " together");
}

std::string spell_places(const Places& places, Factors factors) {
  std::set<Words> seen;
  std::vector<std::string> phrases;
  for (const Place* place : places) {
    if (seen.insert(values_of(*place, factors)).second) {
      const bool goes_on = !phrases.empty() && std::has_single_bit(factors);
      phrases.push_back(spell_place(
          *place, factors, goes_on ? Words() : Words{"with ", "on ", "under driver ", "on "}));
    }
  }
  return list_some(phrases);
}

}  // namespace blaswatch
