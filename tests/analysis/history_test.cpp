#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>
#include <set>

#include "analysis/change/history.h"
#include "perf/made_up_hosts.h"

namespace blaswatch::change {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Words = std::vector<std::string>;

// One made-up series around 100 us, with 0.5% noise and the default threshold.
struct Nights {
  History history;
  RunFacts run;
  Observation seen{.threshold = 0.05};
  std::mt19937 random{7};

  void add(double factor, int nights = 1) {
    for (int night = 0; night < nights; ++night) {
      ++run.id;
      seen.log_time =
          std::log(100 * factor) + boost::random::normal_distribution(0.0, 0.005)(random);
      history.add(run, std::span(&seen, 1));
    }
  }
  void add_on(std::uint32_t card, double factor, int nights = 1) {
    run.card = card;
    add(factor, nights);
  }
  void remeasure(double factor) {
    run.remeasures = true;
    add(factor);
    run.remeasures = false;
  }
  void fail(Outcome outcome) {
    seen.outcome = outcome;
    add(1);
    seen.outcome = Outcome::timed;
  }
  [[nodiscard]] const Series& series() const { return history.series().at(0); }
  [[nodiscard]] Words changes() const {
    Words words;
    for (const Change& change : series().changes()) {
      words.push_back(fmt::format("{} {} at {}", change.confirmed ? "open" : "suspect",
                                  name_of(change.kind), change.onset.first_bad));
    }
    return words;
  }
};

Nights steady(int nights = 20) {
  Nights made;
  made.add(1, nights);
  return made;
}

TEST(History, TheNextRunConfirmsAJumpAndARecoveryClosesIt) {
  Nights nights = steady();
  nights.add(1.3);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect jump at 21"));
  nights.add(1.3);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 21"));
  nights.add(1.3, 100);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 21"));
  const Change change = nights.series().changes().at(0);
  EXPECT_NEAR(std::exp(change.level - change.base.value), 1.3, 0.01);
  nights.add(1);
  EXPECT_TRUE(nights.series().is_in_doubt());
  nights.add(1);
  EXPECT_THAT(nights.changes(), IsEmpty());
}

TEST(History, OnlySpikesOfItsOwnSizeDelayAJump) {
  Nights spiky = steady();
  for (int spike = 0; spike < 4; ++spike) {
    spiky.add(1.2);
    spiky.add(1, 19);
  }
  Nights larger = spiky;
  larger.add(2, 2);
  EXPECT_THAT(larger.changes(), ElementsAre("open jump at 101"));
  spiky.add(1.2, 2);
  EXPECT_THAT(spiky.changes(), ElementsAre("suspect jump at 101"));
  spiky.add(1.2, 4);
  EXPECT_THAT(spiky.changes(), ElementsAre("open jump at 101"));
}

TEST(History, AfterOneSpikeASeriesAloneTakesAThirdRun) {
  Nights nights = steady();
  nights.add(1.3);
  nights.add(1, 300);
  nights.add(1.3, 2);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect jump at 322"));
  nights.add(1.3);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 322"));
}

TEST(History, TwoSpikesOfOtherSizesDoNotConfirmEachOther) {
  Nights nights = steady();
  nights.add(1.3);
  nights.add(1.45);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect jump at 21"));
}

TEST(History, FreshRoundsConfirmOrClearASuspect) {
  Nights nights = steady();
  nights.add(1.3);
  nights.remeasure(1);
  EXPECT_THAT(nights.changes(), IsEmpty());
  nights.remeasure(2);  // nothing is in doubt
  EXPECT_THAT(nights.changes(), IsEmpty());
  nights.add(1.1);
  nights.remeasure(1.1);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 24"));
}

TEST(History, AJumpWithAnotherReleaseOrKernelOpensAtOnce) {
  Nights release = steady(1);
  release.run.release = 2;
  release.add(1.2);
  EXPECT_THAT(release.changes(), ElementsAre("open jump at 2"));
  Nights kernel = steady();
  kernel.seen.kernels = 2;
  kernel.add(1.08);
  EXPECT_THAT(kernel.changes(), ElementsAre("open jump at 21"));
}

// Adds a run of forty made-up series, whose log times lie `apart` from each other.
std::vector<Change> changes_of_last(History& history, RunFacts run, double apart) {
  std::vector<Observation> seen;
  seen.reserve(40);
  for (int series = 0; series < 40; ++series) {
    seen.push_back({.series = series, .log_time = apart * (series - 20), .threshold = 0.05});
  }
  history.add(run, seen);
  return history.series().at(39).changes();
}

TEST(History, AnEarlyReleaseThatMovesEverySeriesIsNoNoise) {
  for (const RunId old_runs : {1, 2, 5}) {
    History history;
    for (RunId id = 1; id <= old_runs; ++id) {
      changes_of_last(history, {.id = id}, 0);
    }
    const auto changes = changes_of_last(history, {.id = old_runs + 1, .release = 2}, 0.01);
    ASSERT_EQ(changes.size(), 1) << old_runs;
    EXPECT_TRUE(changes[0].confirmed);
    EXPECT_NEAR(changes[0].level - changes[0].base.value, 0.19, 1e-4);
  }
}

TEST(History, AMachineThatWasNoisyBeforeAReleaseIsNotBlamedOnIt) {
  History history;
  changes_of_last(history, {.id = 1}, 0.005);
  changes_of_last(history, {.id = 2}, -0.005);
  const auto changes = changes_of_last(history, {.id = 3, .release = 2}, 0.008);
  EXPECT_EQ(std::ranges::count(changes, true, &Change::confirmed), 0);
}

TEST(History, ASlowdownInTheSecondRunIsDatedToItsReleaseWhateverItsSize) {
  for (const double factor : {1.06, 1.07, 1.08, 1.1, 1.3}) {
    Nights nights = steady(1);
    nights.run.release = 2;
    nights.add(factor);
    EXPECT_THAT(nights.changes(), ElementsAre(testing::EndsWith("at 2"))) << factor;
    nights.add(factor, 5);
    EXPECT_THAT(nights.changes(), ElementsAre(testing::MatchesRegex("open .* at 2"))) << factor;
  }
}

TEST(History, AHeldRunOfANewReleaseThatOthersDoNotBearOutOpensNothing) {
  for (const auto& factors : {std::vector{1.07, 1.0, 1.0}, {1.06, 1.04, 1.08, 1.04, 1.075, 1.0}}) {
    Nights nights = steady(1);
    nights.run.release = 2;
    for (const double factor : factors) {
      nights.add(factor);
      EXPECT_THAT(nights.changes(), testing::Each(testing::StartsWith("suspect")));
    }
    EXPECT_THAT(nights.changes(), IsEmpty());
  }
}

TEST(History, AStepNeitherHidesTheNextNorIsUndoneByIt) {
  Nights nights = steady();
  nights.add(3, 5);
  nights.add(3.2, 2);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 21", "open jump at 26"));
  nights.add(1.5, 2);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 21"));
}

TEST(History, LosingAGainIsASlowdown) {
  Nights nights = steady();
  nights.add(0.5, 10);
  EXPECT_THAT(nights.changes(), IsEmpty());
  nights.add(1, 2);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 31"));
}

TEST(History, StepsUnderTheThresholdAddUp) {
  Nights nights = steady(40);
  nights.add(1.03, 40);
  EXPECT_THAT(nights.changes(), IsEmpty());
  nights.add(1.055, 10);
  EXPECT_THAT(nights.changes(), ElementsAre(testing::StartsWith("open drift")));
}

TEST(History, FindsADriftOfEightPercentInThreeYears) {
  Nights nights = steady();
  for (int night = 0; night < 1100; ++night) {
    nights.add(1 + (0.08 * night / 1100));
    ASSERT_TRUE(night > 600 || nights.changes().empty()) << night;
  }
  EXPECT_THAT(nights.changes(), ElementsAre(testing::StartsWith("open drift")));
}

TEST(History, ASmallStepIsDatedToTheReleaseThatCameWithIt) {
  Nights nights;
  nights.seen.threshold = 0.005;
  nights.add(1, 60);
  nights.run.release = 2;
  nights.add(1);  // by chance the first run looks as before
  nights.add(1.011, 25);
  EXPECT_THAT(nights.changes(), ElementsAre("open step at 61"));
}

TEST(History, ACardThatIsSlowerInACaseOpensNothing) {
  Nights nights = steady();
  nights.add_on(1, 1.17);
  nights.remeasure(1.17);
  nights.add_on(1, 1.17);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect jump at 21"));
  for (int night = 0; night < 60; ++night) {
    nights.add_on(night % 5 < 3 ? 1 : 0, night % 5 < 3 ? 1.17 : 1);
    ASSERT_THAT(nights.changes(), IsEmpty()) << night;
  }
  nights.add_on(0, 1.1);
  nights.add_on(1, 1.1 * 1.17);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 84"));
}

TEST(History, ASlowdownThatCameWithANewCardOpensWhenTheOldCardShowsIt) {
  Nights nights = steady();
  nights.add_on(1, 1.1, 5);
  nights.add_on(0, 1.1, 2);
  nights.add_on(1, 1.1, 10);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 26"));
}

TEST(History, ACardMetEarlyDoesNotPassForNoise) {
  for (const double offset : {1.04, 1.08, 1.12}) {
    Nights nights;
    for (int night = 0; night < 14; ++night) {
      nights.add_on(night % 2, (night % 2 == 1 ? offset : 1) * (night < 12 ? 1 : 1.08));
    }
    EXPECT_THAT(nights.changes(), ElementsAre("open jump at 13")) << offset;
  }
}

TEST(History, ACardThatTurnsSlowRaisesOneAlertAndItsRepairNone) {
  for (const double slowness : {1.1, 1.5}) {
    Nights nights;
    std::set<RunId> alerts;
    for (int night = 0; night < 160; ++night) {
      const auto card = static_cast<std::uint32_t>(night / 2 % 4);
      const double factor = card == 3 && night > 40 && night < 100 ? slowness : 1;
      nights.add_on(card, factor);
      nights.remeasure(factor);
      for (const Change& change : nights.series().changes()) {
        if (change.confirmed) {
          alerts.insert(change.onset.first_bad);
        }
      }
    }
    EXPECT_EQ(alerts.size(), 1) << slowness;
    nights.add_on(3, 1.1);
    nights.remeasure(1.1);
    EXPECT_THAT(nights.changes(), ElementsAre(testing::StartsWith("open jump")));
  }
}

TEST(History, NoCardExplainsADoubling) {
  Nights nights = steady();
  nights.add_on(1, 2, 2);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 21"));
}

TEST(History, AWrongResultOpensAtOnceAndOnlyItsCardClearsIt) {
  Nights nights;
  nights.fail(Outcome::wrong);
  nights.add_on(1, 1);
  EXPECT_THAT(nights.changes(), ElementsAre("open wrong at 1"));
  nights.add_on(0, 1);
  EXPECT_THAT(nights.changes(), IsEmpty());
}

TEST(History, AWrongResultThatComesAndGoesStaysOneFault) {
  Nights nights = steady();
  for (int time = 0; time < 10; ++time) {
    nights.fail(Outcome::wrong);
    nights.add(1, 3);
  }
  EXPECT_THAT(nights.changes(), ElementsAre("open wrong at 25"));
  nights.add(1, 4);
  EXPECT_THAT(nights.changes(), IsEmpty());
}

TEST(History, AFailureOnOneOfTwoCardsOpensWhenItComesThereAgain) {
  Nights nights = steady();
  const auto fail_on = [&](std::uint32_t card) {
    nights.run.card = card;
    nights.fail(Outcome::failed);
  };
  fail_on(1);
  nights.add_on(1, 1);
  fail_on(1);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect failure at 23"));
  nights.add_on(0, 1);
  fail_on(1);
  nights.add_on(0, 1);
  EXPECT_THAT(nights.changes(), ElementsAre("open failure at 25"));
}

TEST(History, ACrashCountsWithoutAnyHistory) {
  Nights nights;
  nights.fail(Outcome::failed);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect failure at 1"));
  nights.fail(Outcome::failed);
  EXPECT_THAT(nights.changes(), ElementsAre("open failure at 1"));
}

TEST(History, ADeclinedCaseCountsIfItHasWorkedAndIsDeclinedTwice) {
  Nights nights;
  nights.fail(Outcome::declined);
  EXPECT_THAT(nights.changes(), IsEmpty());
  nights.add(1);
  nights.fail(Outcome::declined);
  EXPECT_THAT(nights.changes(), ElementsAre("suspect failure at 3"));
  nights.fail(Outcome::declined);
  EXPECT_THAT(nights.changes(), ElementsAre("open failure at 3"));
}

TEST(History, ASavedHistoryGoesOnAlikeAndStaysSmall) {
  Nights nights = steady(3000);
  nights.add(1.3);
  const std::string saved = nights.history.save();
  EXPECT_LT(saved.size(), 600U);
  EXPECT_FALSE(History::load(saved.substr(0, saved.size() - 1)));
  EXPECT_FALSE(History::load("from another release"));
  nights.history = History::load(saved).value_or(History());
  nights.add(1.3);
  EXPECT_THAT(nights.changes(), ElementsAre("open jump at 3001"));
}

TEST(MadeUpNights, RaiseHardlyAnyFalseAlert) {
  EXPECT_LE(replay({.seed = 501}).false_alerts, 2);
  EXPECT_LT(replay({.seed = 502, .correlation = 0.3}).false_alerts, 10);
}

TEST(MadeUpNights, RaiseFewFalseAlertsInSeriesAlone) {
  EXPECT_LE(replay({.seed = 504, .series = 500, .series_a_run = 1}).false_alerts, 3);
}

TEST(MadeUpHosts, SeldomRaiseAnAlertUnlessTheirTimeSteps) {
  int fooled = 0;
  int found = 0;
  for (std::uint64_t seed = 500; seed < 520; ++seed) {
    fooled += first_alert({.seed = seed, .series = 5, .hosts = 4}) > 0 ? 1 : 0;
    found += first_alert({.seed = seed, .series = 5, .hosts = 4, .step = 0.5}) > 0 ? 1 : 0;
  }
  EXPECT_LE(fooled, 2);
  EXPECT_GE(found, 19);
}

TEST(MadeUpNights, ShowTheirSmallStepsWithinFifteenNights) {
  EXPECT_GE(replay({.seed = 503, .step = 0.02}).found_in_15_nights, 1940);
}

}  // namespace
}  // namespace blaswatch::change
