#include "analysis/failures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "analysis/command.h"
#include "analysis/failure_evidence.h"
#include "analysis/failure_factors.h"
#include "analysis/program_command.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

using namespace factor;  // NOLINT(google-build-using-namespace)

// The factors that the runs record.
Factors known_factors(const Place& place) {
  return kMachine | (place.release.empty() ? 0 : kRelease);
}

std::string another_like(const Place& place) {
  const auto gpu = value_of(*place.context, key::kGpu);
  return fmt::format("{}on another {}", place.release.empty() ? "" : "with " + place.release + " ",
                     gpu.empty() ? "machine" : gpu);
}

class Reasoner {
 public:
  Reasoner(std::string_view name, Evidence evidence)
      : name_(name), seen_(std::move(evidence)), bad_(seen_.failing.front()) {}

  FailurePattern pattern() && {
    if (!seen_.working.empty()) {
      const std::vector<Factors> suspects = factors_between(seen_.failing, seen_.working);
      std::ranges::transform(suspects, std::back_inserter(pattern_.suspects), name_factors);
      suspects.size() == 1 ? blame(suspects.front()) : doubt(suspects);
    } else if (seen_.may_be_luck) {
      pattern_ = {.follows = "unknown",
                  .summary = fmt::format(
                      "Cannot tell: it {}, too seldom to show that other places are spared.",
                      fails(known_factors(*bad_)))};
      advise("To tell, run it several more times, there and where it works.", *bad_);
    } else if (!seen_.outdated.empty()) {
      find_none_current();
    } else {
      find_none_working();
    }
    if (has_turned()) {
      pattern_.summary += " It worked there before, so something else has changed too.";
    }
    return std::move(pattern_);
  }

 private:
  [[nodiscard]] bool has_turned() const {
    return std::ranges::any_of(seen_.failing, &Place::has_turned);
  }
  [[nodiscard]] std::string fails(Factors factors) const {
    return fmt::format("fails {}{}", seen_.is_flaky ? "at times " : "",
                       spell_places(seen_.failing, factors));
  }
  [[nodiscard]] std::string contrast(Factors factors) const {
    return fmt::format("it {}; it works {}", fails(factors), spell_places(seen_.working, factors));
  }

  // The command has the failing library, and that of `other`.
  void advise(std::string words, const Place& other) {
    pattern_.next_run = std::move(words);
    pattern_.command =
        command_to_measure_in(value_of(*bad_->context, key::kProgram), std::array{name_},
                              library_flags(*other.context, *bad_->context));
  }

  void blame(Factors factors) {
    pattern_.follows = std::has_single_bit(factors) ? name_factors(factors) : "combination";
    pattern_.summary = fmt::format("Follows {}: {}.", spell_factors(factors), contrast(factors));
    if ((factors & kMachine) != 0 &&
        std::ranges::all_of(seen_.failing, [](const Place* place) { return place->failed == 1; })) {
      advise(fmt::format("To rule out chance, run it again {}.",
                         spell_places({bad_}, known_factors(*bad_))),
             *bad_);
    }
  }

  void doubt(const std::vector<Factors>& suspects) {
    Factors any = 0;
    Factors all = kAll;
    std::vector<std::string> words;
    for (const Factors factors : suspects) {
      any |= factors;
      all &= factors;
      words.push_back(spell_factors(factors));
    }
    pattern_.follows = "unknown";
    pattern_.summary = fmt::format("Cannot tell whether it follows {}: {}.",
                                   fmt::join(words, " or "), contrast(any));
    // Each run changes one of the factors in dispute, and holds the others.
    const Factors disputed = any & ~all;
    const auto unlike = [&](Factors factors) {
      const auto found = std::ranges::find_if(
          seen_.working, [&](const Place* good) { return count_kinds({good, bad_}, factors) > 1; });
      return found == seen_.working.end() ? seen_.working.front() : *found;
    };
    if ((disputed & kRelease) != 0) {
      advise(fmt::format("To tell, run it {} {}.", spell_places({unlike(kRelease)}, kRelease),
                         spell_places({bad_}, kMachine)),
             *unlike(kRelease));
    } else if ((disputed & kDriver) != 0) {
      const Place* const driver = (disputed & kMachine) != 0 ? bad_ : unlike(kDriver);
      advise(fmt::format("To tell, run it {} {}.", another_like(*bad_),
                         spell_places({driver}, kDriver)),
             *bad_);
    } else {
      advise(fmt::format("To tell, run it {}.", another_like(*bad_)), *bad_);
    }
  }

  void find_none_current() {
    const Place& good = *seen_.outdated.front();
    const bool is_program = good.context->contains(key::kProgram);
    pattern_ = {
        .follows = "unknown",
        .summary = fmt::format(
            "Cannot tell: it {}; it has worked only before that began{}.",
            fails(known_factors(*bad_)),
            is_program && !has_turned() ? ", perhaps in another build of the program" : "")};
    advise(fmt::format("To tell, run it again {}.", spell_places({&good}, known_factors(good))),
           good);
  }

  void find_none_working() {
    const Factors known = known_factors(*bad_);
    const bool one_release = (known & kRelease) != 0 && count_kinds(seen_.failing, kRelease) == 1;
    const bool one_machine = count_kinds(seen_.failing, kMachine) == 1;
    if (!one_release && !one_machine) {
      pattern_ = {
          .follows = "everywhere",
          .summary = fmt::format("It {} wherever it has run: {} on {}.",
                                 seen_.is_flaky ? "fails at times" : "fails",
                                 count_of(count_kinds(seen_.failing, kRelease), "release"),
                                 count_of(count_kinds(seen_.failing, kMachine), "machine"))};
      return;
    }
    for (const Factors factors : {kRelease, kGpu, kMachine}) {
      if ((factors != kRelease || one_release) && count_kinds(seen_.failing, factors) == 1) {
        pattern_.suspects.push_back(name_factors(factors));
      }
    }
    pattern_.follows = "unknown";
    pattern_.summary =
        fmt::format("Cannot tell: it {}, and {}.", fails(known),
                    seen_.is_flaky || has_turned() ? "no place is spared" : "has worked nowhere");
    advise(fmt::format("To tell, run it {}{}{}.", one_release ? "with another release" : "",
                       one_release && one_machine ? ", and " : "",
                       one_machine ? "on another machine" : ""),
           *bad_);
  }

  std::string_view name_;
  Evidence seen_;
  const Place* bad_;
  FailurePattern pattern_;
};

}  // namespace

void sort_places(std::vector<Place>& places) {
  std::vector<std::pair<std::optional<Version>, Place>> keyed;
  keyed.reserve(places.size());
  for (Place& place : places) {
    keyed.emplace_back(Version::parse(value_of(*place.context, key::kBlasVersion)),
                       std::move(place));
  }
  std::ranges::stable_sort(keyed, [](const auto& a, const auto& b) {
    return std::tie(a.second.state, b.first, b.second.evidence.date) <
           std::tie(b.second.state, a.first, a.second.evidence.date);
  });
  std::ranges::transform(keyed, places.begin(),
                         [](auto& entry) { return std::move(entry.second); });
}

FailurePattern find_failure_pattern(std::string_view name, const std::vector<Place>& places) {
  Evidence evidence = evidence_in(places);
  if (evidence.failing.empty()) {
    return {.summary = places.empty() ? "No run has this case."
                                      : fmt::format("It works wherever it has run: {}.",
                                                    count_of(places.size(), "place"))};
  }
  return Reasoner(name, std::move(evidence)).pattern();
}

}  // namespace blaswatch
