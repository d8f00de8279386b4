#include "analysis/run_choice.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "analysis/release.h"
#include "analysis/wording.h"
#include "core/error.h"

namespace blaswatch {
namespace {

// Beside its largest run, a side loads up to this many results, of its newest other sets of cases.
constexpr size_t kMostFurtherResults = 3000;
constexpr size_t kResultsPerLoad = 50;  // what loading even the smallest run is counted as

std::string_view session_of(const Context& context) { return value_of(context, key::kSessionId); }

// The runs of one set of cases. Only the newest of a session or card can be chosen.
struct CaseSet {
  using Index = std::unordered_map<std::string_view, const RunHead*>;
  const RunHead* newest = nullptr;
  Index by_session;
  Index by_card;
};

// The runs of a side whose times can stand in one comparison.
struct Platform {
  std::string_view timer;
  std::string_view gpu;
  std::string_view library;
  std::string_view program;  // a user's own
  size_t most_cases = 0;     // of one run, in all its parts
  std::vector<CaseSet> sets;
};

// Newest first in `runs`.
std::set<std::uint64_t> sets_worth_loading(const RunHeads& runs, size_t& most_cases) {
  std::unordered_map<std::string_view, size_t> cases_of_run;
  for (const RunHead* run : runs) {
    most_cases = std::max(most_cases, cases_of_run[run->id] += run->cases);
  }
  // A suite that lost a few cases long ago does not keep its old runs in use.
  const RunHead* const full = *std::ranges::find_if(
      runs, [&](const RunHead* run) { return 10 * cases_of_run[run->id] >= 9 * most_cases; });
  std::set<std::uint64_t> sets;
  for (const RunHead* run : runs) {
    if (run->id == full->id) {
      sets.insert(run->case_set);
    }
  }
  size_t room = std::max(kMostFurtherResults, most_cases);
  for (const RunHead* run : runs) {
    const size_t cost = std::max(run->cases, kResultsPerLoad);
    if (cost <= room && sets.insert(run->case_set).second) {
      room -= cost;
    }
  }
  return sets;
}

std::vector<Platform> platforms_of(RunHeads runs) {
  std::ranges::sort(runs, is_newer);
  std::map<std::array<std::string_view, 4>, RunHeads> groups;
  for (const RunHead* run : runs) {
    const Context& context = run->context;
    groups[{value_of(context, key::kTimer), value_of(context, key::kGpu), library_name(context),
            value_of(context, key::kProgram)}]
        .push_back(run);
  }
  std::vector<Platform> platforms;
  for (const auto& [name, members] : groups) {
    Platform platform{.timer = name[0], .gpu = name[1], .library = name[2], .program = name[3]};
    const auto wanted = sets_worth_loading(members, platform.most_cases);
    std::map<std::uint64_t, CaseSet> sets;
    for (const RunHead* run : members) {
      if (wanted.contains(run->case_set)) {
        CaseSet& set = sets.try_emplace(run->case_set, CaseSet{.newest = run}).first->second;
        set.by_session.try_emplace(session_of(run->context), run);
        set.by_card.try_emplace(card_of(run->context), run);
      }
    }
    for (auto& entry : sets) {
      platform.sets.push_back(std::move(entry.second));
    }
    platforms.push_back(std::move(platform));
  }
  return platforms;
}

auto merit_of(const RunPair& pair) {
  const auto share = [&](auto read) {
    return !read(pair.base->context).empty() &&
           read(pair.base->context) == read(pair.next->context);
  };
  return std::tuple(share(session_of), share(card_of), pair.next->date, pair.base->date,
                    pair.next->handle, pair.base->handle);
}

RunPair best_pair(const CaseSet& base, const CaseSet& next) {
  RunPair best{.base = base.newest, .next = next.newest};
  for (const auto index : {&CaseSet::by_session, &CaseSet::by_card}) {
    for (const auto& [name, run] : next.*index) {
      if (const auto match = (base.*index).find(name); match != (base.*index).end()) {
        best = std::ranges::max(best, RunPair{.base = match->second, .next = run}, {}, merit_of);
      }
    }
  }
  return best;
}

std::vector<RunPair> pairs_of(const Platform& base, const Platform& next) {
  std::vector<RunPair> pairs;
  for (const CaseSet& base_set : base.sets) {
    for (const CaseSet& next_set : next.sets) {
      pairs.push_back(best_pair(base_set, next_set));
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), merit_of);
  return pairs;
}

// With nothing to pair them with, one side's runs still tell which cases are missing.
RunChoice one_side_alone(const RunHeads& runs, const RunHead* RunPair::* side) {
  RunChoice choice;
  const auto platforms = platforms_of(runs);
  const auto largest = std::ranges::max_element(platforms, {}, &Platform::most_cases);
  if (largest != platforms.end()) {
    for (const CaseSet& set : largest->sets) {
      choice.pairs.emplace_back().*side = set.newest;
    }
  }
  std::ranges::sort(choice.pairs, is_newer, side);
  return choice;
}

// A run that both selectors match stays on the narrower side, so that it never meets itself.
void drop_shared_runs(RunHeads& base, RunHeads& next) {
  RunHeads& wider = base.size() >= next.size() ? base : next;
  const RunHeads& narrower = base.size() >= next.size() ? next : base;
  const std::unordered_set taken(narrower.begin(), narrower.end());
  const auto is_taken = [&](const RunHead* run) { return taken.contains(run); };
  if (!std::ranges::all_of(wider, is_taken)) {
    std::erase_if(wider, is_taken);
  }
}

std::string_view timer_name(const Platform& platform) {
  return platform.timer.empty() ? "an unnamed timer" : platform.timer;
}

// Why a platform on the GPU of the run that is used is left out. Empty if it is not.
std::string why_left_out(const Platform& platform, const Context& used) {
  if (platform.library != library_name(used)) {
    return fmt::format("Runs of {} match too and are left out: add blas_library= to choose.",
                       platform.library);
  }
  if (platform.program != value_of(used, key::kProgram)) {
    return "Runs of another program match too and are left out: add program= to choose.";
  }
  return platform.timer == value_of(used, key::kTimer)
             ? ""
             : fmt::format(
                   "Runs timed by {} match too and are left out, with any cases that only "
                   "they have.",
                   timer_name(platform));
}

void note_others(const std::vector<Platform>& side, const RunHead& used, RunChoice& choice) {
  for (const Platform& platform : side) {
    const std::string note = why_left_out(platform, used.context);
    if (platform.gpu == value_of(used.context, key::kGpu) && !note.empty() &&
        std::ranges::count(choice.notes, note) == 0) {
      choice.notes.push_back(note);
    }
  }
}

}  // namespace

bool share_a_timer(const RunHeads& base, const RunHeads& next) {
  std::set<std::string_view> timers;
  for (const RunHead* run : base) {
    timers.insert(value_of(run->context, key::kTimer));
  }
  return std::ranges::any_of(next, [&](const RunHead* run) {
    return timers.contains(value_of(run->context, key::kTimer));
  });
}

RunChoice choose_runs(RunHeads base, RunHeads next) {
  if (base.empty() || next.empty()) {
    return base.empty() ? one_side_alone(next, &RunPair::next)
                        : one_side_alone(base, &RunPair::base);
  }
  drop_shared_runs(base, next);
  const auto base_platforms = platforms_of(std::move(base));
  const auto next_platforms = platforms_of(std::move(next));

  struct Option {
    const Platform* base;
    const Platform* next;
    [[nodiscard]] bool same_gpu() const { return base->gpu == next->gpu; }
    [[nodiscard]] bool same_library() const { return base->library == next->library; }
    [[nodiscard]] bool same_program() const { return base->program == next->program; }
    [[nodiscard]] size_t cases() const { return std::min(base->most_cases, next->most_cases); }
  };
  std::vector<Option> options;
  for (const Platform& from : base_platforms) {
    for (const Platform& to : next_platforms) {
      if (from.timer == to.timer) {
        options.push_back({.base = &from, .next = &to});
      }
    }
  }
  if (options.empty()) {
    throw Error(
        "the base was timed by {} and the new run by {}, and such times do not compare: "
        "measure both the same way",
        timer_name(base_platforms.front()), timer_name(next_platforms.front()));
  }
  // Unlike runs meet only where there is nothing else: then that is what was asked.
  for (const auto alike : {&Option::same_program, &Option::same_library, &Option::same_gpu}) {
    if (std::ranges::any_of(options, alike)) {
      std::erase_if(options, std::not_fn(alike));
    }
  }

  RunChoice choice;
  std::set<std::string_view> left_out;
  const size_t most_cases = std::ranges::max(options, {}, &Option::cases).cases();
  for (const Option& option : options) {
    left_out.insert({option.base->gpu, option.next->gpu});
    if (2 * option.cases() >= most_cases) {  // a small run does not hide a full one
      auto pairs = pairs_of(*option.base, *option.next);
      if (choice.pairs.empty() || merit_of(pairs.front()) > merit_of(choice.pairs.front())) {
        choice.pairs = std::move(pairs);
      }
    }
  }
  const auto [best_base, best_next] = choice.pairs.front();
  left_out.erase(value_of(best_base->context, key::kGpu));
  left_out.erase(value_of(best_next->context, key::kGpu));
  if (!left_out.empty()) {
    choice.notes.push_back(fmt::format("Runs on {} match too and are left out: add gpu= to choose.",
                                       list_some(left_out)));
  }
  note_others(base_platforms, *best_base, choice);
  note_others(next_platforms, *best_next, choice);
  if (best_base == best_next) {
    choice.notes.emplace_back("Both sides are the same run.");
  }
  return choice;
}

}  // namespace blaswatch
