#include "analysis/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/run_choice.h"

namespace blaswatch {
namespace {

// A run's results, each under its case's place in the pairing, sorted by that.
using Placed = std::vector<std::pair<size_t, const Result*>>;

class Pairer {
 public:
  explicit Pairer(const Archive& archive) : archive_(&archive) {}

  void add(const RunPair& runs) {
    if (has_open_case(runs)) {
      const Placed& base = load(runs.base, &CasePair::base);
      const Placed& next = load(runs.next, &CasePair::next);
      for_each_open_case(base, next, [&](size_t place, const Result* from, const Result* to) {
        pairing_.cases[place].base = {.run = runs.base, .result = from};
        pairing_.cases[place].next = {.run = runs.next, .result = to};
        paired_[place] = true;
      });
    }
  }

  Pairing finish() && { return std::move(pairing_); }

 private:
  void for_each_open_case(const Placed& base, const Placed& next, auto action) const {
    auto other = next.begin();
    for (const auto& [place, result] : base) {
      other = std::ranges::lower_bound(other, next.end(), place, {}, &Placed::value_type::first);
      if (other != next.end() && other->first == place && !paired_[place]) {
        action(place, result, other->second);
      }
    }
  }

  // Any loaded run of the same cases tells, so that a pair which adds nothing is never loaded.
  [[nodiscard]] bool has_open_case(const RunPair& runs) {
    if (runs.base == nullptr || runs.next == nullptr) {
      return true;
    }
    const auto like = [&](const RunHead* run, Sighting CasePair::* side) -> const Placed& {
      const Placed*& known = (side == &CasePair::base ? base_sets_ : next_sets_)[run->case_set];
      known = known != nullptr ? known : &load(run, side);
      return *known;
    };
    bool found = false;
    for_each_open_case(like(runs.base, &CasePair::base), like(runs.next, &CasePair::next),
                       [&](size_t, const Result*, const Result*) { found = true; });
    return found;
  }

  // Also notes each case as seen on `side`, for those that never find a partner.
  const Placed& load(const RunHead* run, Sighting CasePair::* side) {
    const auto [entry, is_new] = loaded_.try_emplace(run);
    Placed& placed = entry->second;
    if (is_new && run != nullptr) {
      const auto& results = *pairing_.loaded.emplace_back(archive_->load(*run));
      places_.reserve(results.size());
      for (const Result& result : results) {
        const auto [place, is_new_case] = places_.try_emplace(result.name, pairing_.cases.size());
        if (is_new_case) {
          pairing_.cases.push_back({.name = result.name});
        }
        placed.emplace_back(place->second, &result);
      }
      std::ranges::sort(placed);
      paired_.resize(pairing_.cases.size());
    }
    for (const auto& [place, result] : placed) {
      if (Sighting& seen = pairing_.cases[place].*side; seen.run == nullptr) {
        seen = {.run = run, .result = result};
      }
    }
    return placed;
  }

  const Archive* archive_;
  Pairing pairing_;
  std::vector<bool> paired_;
  std::unordered_map<std::string_view, size_t> places_;
  std::unordered_map<const RunHead*, Placed> loaded_;
  std::unordered_map<std::uint64_t, const Placed*> base_sets_;
  std::unordered_map<std::uint64_t, const Placed*> next_sets_;
};

void note_missing_shards(Pairing& pairing) {
  std::set<const RunHead*> used;
  for (const CasePair& pair : pairing.cases) {
    used.insert({pair.base.run, pair.next.run});
  }
  used.erase(nullptr);
  std::set<std::string> notes;
  for (const RunHead* run : used) {
    if (const auto missing = value_of(run->context, kMissingShards); !missing.empty()) {
      notes.insert(fmt::format("Run {} lacks shard{} {}.", run->id,
                               missing.find(',') == std::string_view::npos ? "" : "s", missing));
    }
  }
  pairing.lacks_shards = !notes.empty();
  pairing.notes.insert(pairing.notes.end(), notes.begin(), notes.end());
}

}  // namespace

Pairing pair_cases(const Archive& archive, const RunHeads& base, const RunHeads& next) {
  RunChoice choice = choose_runs(base, next);
  Pairer pairer(archive);
  for (const RunPair& runs : choice.pairs) {
    pairer.add(runs);
  }
  Pairing pairing = std::move(pairer).finish();
  pairing.notes = std::move(choice.notes);
  note_missing_shards(pairing);
  return pairing;
}

}  // namespace blaswatch
