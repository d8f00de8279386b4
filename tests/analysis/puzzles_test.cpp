// Sustained load, plain kernels, other metrics, cases in place, and other libraries.
#include "analysis/command.h"
#include "analysis/report_verdict.h"
#include "analysis/upgrade.h"
#include "tests/analysis/halves.h"
#include "tests/analysis/made_up.h"

namespace blaswatch::made_up {
namespace {

using testing::Contains;
using testing::HasSubstr;

const Context kNewer{{key::kBlasVersion, "13.1.0.3"}};
const Counters kPower{{counter::kPowerThrottled, 0.9}};
const Counters kHeat{{counter::kHeatThrottled, 0.5}, {counter::kTemperatureC, 85}};

Context side_by_side(Context context = {}) {
  context[key::kSessionId] = "s";
  return context;
}

TEST(Sustained, SaysWhetherTheGapIsThrottling) {
  const auto summary = [](const Result& result) { return sustained_of(result).value().summary; };
  EXPECT_EQ(summary(under_load(110, 1800, kPower)), "10.0% slower under load: throttled by power");
  EXPECT_EQ(summary(under_load(110, 1800, kHeat)), "10.0% slower under load: throttled by heat");
  EXPECT_THAT(summary(under_load(110, 1800)), HasSubstr("not for power or heat"));
  EXPECT_THAT(summary(under_load(110, 1975, kPower)), HasSubstr("not throttling"));
  EXPECT_EQ(summary(under_load(100.5, 1800, kPower)), "no slower under load");
  EXPECT_THAT(summary(under_load(110, 1800, {{counter::kSettledAfterS, -1}})),
              HasSubstr("did not settle"));
  EXPECT_FALSE(sustained_of(steady("a", 1)));
}

TEST(Sustained, AHotterCardIsNotHeldAgainstTheLibrary) {
  const Result cool = under_load(105, 1900, kPower);
  const Result hot = under_load(125, 1590, kHeat);
  EXPECT_EQ(compare(report({cool}), report({hot}, kNewer)).verdict, Verdict::unknown);
  EXPECT_EQ(compare(report({hot}), report({cool}, kNewer)).cases[0].verdict, CaseVerdict::unsure);
  EXPECT_EQ(compare(report({cool}, side_by_side()), report({hot}, side_by_side(kNewer))).verdict,
            Verdict::unknown);

  const CaseComparison same_library = compare(report({cool}), report({hot})).cases[0];
  EXPECT_EQ(same_library.cause, Cause::clock);
  EXPECT_THAT(same_library.detail, HasSubstr("temperature 60 to 85 C"));
}

TEST(Sustained, ALibraryAnswersForItsRestedTimeAndItsPower) {
  const Result base = under_load(105, 1900, kPower);
  Counters slow_at_rest = kHeat;
  slow_at_rest[counter::kRestedUs] = 120;
  EXPECT_EQ(
      compare(report({base}), report({under_load(140, 1700, slow_at_rest)}, kNewer)).cases[0].cause,
      Cause::build);

  const Result hungry = under_load(120, 1650, kPower);
  EXPECT_EQ(compare(report({base}, side_by_side()), report({hungry}, side_by_side(kNewer)))
                .cases[0]
                .cause,
            Cause::build);
  EXPECT_EQ(compare(report({base}), report({hungry}, kNewer)).verdict, Verdict::unknown);
}

TEST(Naive, TheLibraryLosesOnlyBeyondDoubt) {
  const auto loses = [](const Result& result, double plain_us) {
    return naive_of(with_counters(result, {{counter::kNaiveUs, plain_us}})).value().library_loses;
  };
  EXPECT_TRUE(loses(steady("a", 12), 10));
  EXPECT_FALSE(loses(steady("a", 10.5), 10));
  EXPECT_FALSE(loses(steady("a", 1.15), 1));
  EXPECT_FALSE(loses(with_times("a", {8, 11, 15, 22}), 10));
  EXPECT_FALSE(loses(with_times("a", {12}), 10));
  EXPECT_FALSE(loses(under_load(125, 1590), 100));
  for (const Result& result :
       trials::with_naive(trials::recording(trials::kRecordings[2]), 1).results) {
    EXPECT_FALSE(naive_of(result).value().library_loses) << result.name;
  }
}

TEST(HostTime, AChangeCommonToEveryCaseIsOneFindingThatDoesNotDecide) {
  const Report& base = trials::recording(trials::kRecordings[2]);
  const Report& next = trials::recording(trials::kRecordings[3]);
  EXPECT_TRUE(compare(base, next).others[Metric::host_time].value().findings.empty());

  const Comparison comparison = compare(base, trials::slowed_on_host(next, 1, 1, 10));
  EXPECT_EQ(comparison.verdict, Verdict::safe);
  EXPECT_THAT(comparison.summary, HasSubstr("Host time is up in 9"));
  const auto& findings = comparison.others[Metric::host_time].value().findings;
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].cause, Cause::build);
  EXPECT_GT(findings[0].cases.size(), 950);
}

TEST(HostTime, StaysWithItsCaseInWhateverOrderTheyAreStored) {
  Report base = trials::recording(trials::kRecordings[1]);
  const Report& next = trials::recording(trials::kRecordings[2]);
  const Comparison forwards = compare(base, next);
  std::ranges::reverse(base.results);
  const Comparison backwards = compare(base, next);
  const auto told = [](const CaseComparison& one) {
    const auto& host = one.others[Metric::host_time];
    return std::tuple(one.name, one.ratio, host ? host->ratio : 0);
  };
  EXPECT_GT(std::get<2>(told(forwards.cases.back())), 0);
  EXPECT_TRUE(std::ranges::equal(forwards.cases, backwards.cases, {}, told, told));
}

TEST(HostTime, DecidesWhenAskedToAndOnlyOnOneHost) {
  const Report base = report(sweep(10));
  const auto slowed = [](const Context& context, double added_us) {
    return trials::slowed_on_host(report(sweep(10), context), 1, 1, added_us);
  };
  const Comparison decided = trials::host_time_of(base, slowed(kNewer, 5));
  EXPECT_EQ(decided.verdict, Verdict::slower);
  EXPECT_EQ(decided.others[Metric::time].value().verdict, Verdict::safe);
  EXPECT_EQ(trials::host_time_of(base, slowed(kNewer, 1.8)).verdict, Verdict::safe);  // the floor

  const Context elsewhere{{key::kGpuId, "b"}};
  EXPECT_EQ(trials::host_time_of(base, slowed(elsewhere, 5)).cases[0].cause, Cause::machine);
  for (const double added_us : {0, 5}) {
    const Report both = slowed({{key::kGpuId, "b"}, {key::kBlasVersion, "13.1.0.3"}}, added_us);
    EXPECT_THAT(trials::host_time_of(base, both).summary, HasSubstr("Unknown: the host changed"));
    EXPECT_EQ(compare(base, both).others[Metric::host_time].value().verdict, Verdict::unknown);
  }
}

TEST(FirstCall, IsJudgedFromTheRoundsThatHaveIt) {
  const auto run = [](std::vector<double> firsts, const Context& context) {
    Result result = steady("a", 10);
    for (size_t round = 0; round < firsts.size(); ++round) {
      result.rounds[round].counters[counter::kFirstCallUs] = firsts[round];
    }
    return report({result}, context);
  };
  const Report base = run({1e5, 1.03e5, 0.98e5}, {});
  const auto against = [&](std::vector<double> firsts) {
    return compare(base, run(std::move(firsts), kNewer)).others[Metric::first_call];
  };
  EXPECT_EQ(against({2e5, 2.1e5, 1.9e5}).value().verdict, Verdict::slower);
  EXPECT_EQ(against({1.05e5, 1e5, 1.02e5}).value().verdict, Verdict::safe);
  EXPECT_NE(against({1e5, 9e5, 1.02e5}).value().verdict, Verdict::slower);  // a cold disk, once
  EXPECT_EQ(against({5e5}).value().verdict, Verdict::unknown);
  EXPECT_FALSE(against({}));
  EXPECT_THAT(compare(run({1000, 1001, 999}, {}), run({2000, 2001, 1999}, kNewer))
                  .others[Metric::first_call]
                  .value()
                  .summary,
              HasSubstr("up by over 5000 us in none"));
  EXPECT_THAT(compare(base, run({}, kNewer), {.metric = Metric::first_call}).summary,
              HasSubstr("--first-call"));
}

TEST(Resources, AChangeInThemIsNamedWithTheCause) {
  const auto run = [](const char* kernel, double time, double registers, double occupancy) {
    return report(
        {with_counters(steady("a", time, fmt::format("{}<<<(1,1,1),(32,1,1),0>>>", kernel)),
                       {{"registers_1", registers}, {"occupancy_1", occupancy}})});
  };
  const Report base = run("mine", 10, 64, 0.5);
  const CaseComparison rebuilt = compare(base, run("mine", 20, 128, 0.25)).cases[0];
  EXPECT_EQ(rebuilt.cause, Cause::build);
  EXPECT_THAT(rebuilt.detail, HasSubstr("registers 64 to 128, occupancy 50% to 25%"));
  EXPECT_EQ(compare(base, run("other", 20, 64, 0.25)).cases[0].detail,
            "mine becomes other; occupancy 50% to 25%");
  EXPECT_EQ(compare(base, run("mine", 20, 64, 0.5)).cases[0].cause, Cause::unknown);
}

TEST(InPlace, DecidesNothing) {
  const auto name = [](int size) { return fmt::format("dgemm/NN/{0}x{0}x{0}/alias:a", size); };
  const Report base =
      report({steady("a", 10), steady(name(1), 10), steady(name(2), 10), steady(name(3), 10)});
  const Report next =
      report({steady("a", 10), failed(name(1), "wrong: x"), steady(name(2), 90)}, kNewer);
  const Comparison comparison = compare(base, next);
  EXPECT_EQ(comparison.verdict, Verdict::safe);
  EXPECT_EQ(comparison.ratio, 1);
  EXPECT_EQ(comparison.coverage.cases, 1);
  EXPECT_TRUE(comparison.findings.empty());
  ASSERT_EQ(comparison.cases.size(), 4);
  EXPECT_TRUE(comparison.cases[1].in_place);
  EXPECT_EQ(comparison.cases[1].verdict, CaseVerdict::broken);
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("BLAS does not support")));
  EXPECT_EQ(verdict_of(next), Verdict::safe);

  const Report alone = report({failed(name(1), "crashed: x")});
  EXPECT_EQ(compare(alone, alone).verdict, Verdict::unknown);
  EXPECT_FALSE(compare(alone, report(alone.results, kNewer)).changes.empty());
  EXPECT_EQ(verdict_of(alone, std::vector{compare(alone, alone)}), Verdict::safe);
  EXPECT_EQ(verdict_of(report({failed("BM_mine/alias:a", "wrong: x")})), Verdict::broken);
}

class Libraries : public testing::Test {
 protected:
  static Report cudss(const char* version, Result result, const char* track = "main") {
    return report(
        {std::move(result)},
        {{key::kBlasLibrary, "cudss"}, {key::kBlasVersion, version}, {key::kTrack, track}});
  }
  Libraries() {
    history_.add("1", report({steady("a", 10)}, {{key::kBlasVersion, "0.5.0"}}));
    history_.add("2", cudss("0.5.0", steady("a", 50)));
    history_.add("3", cudss("0.7.1", failed("a", "error: CUDSS_STATUS_EXECUTION_FAILED")));
  }
  History history_;
};

TEST_F(Libraries, CudssHasReleasesOfItsOwn) {
  const UpgradeAnswer answer = answer_upgrade(
      history_.archive, {VersionQuery::parse("cudss:0.5"), VersionQuery::parse("cudss:0.7")});
  EXPECT_EQ(answer.verdict, Verdict::broken);
  const GpuUpgrade& upgrade = answer.gpus.at(0);
  EXPECT_EQ(upgrade.to, "cudss:0.7.1");
  EXPECT_EQ(upgrade.comparison.base.label, "cuDSS 0.5.0");
  EXPECT_THAT(upgrade.comparison.cases[0].detail, HasSubstr("CUDSS_STATUS_EXECUTION_FAILED"));
  EXPECT_EQ(library_flags(upgrade.comparison.base.runs[0].context,
                          upgrade.comparison.next.runs[0].context),
            " --lib cudss:0.5.0 --lib cudss:0.7.1");
  EXPECT_EQ(history_.compare("cudss=0.5", "cudss:0.7").base.runs.at(0).id, "2");
  EXPECT_THAT(
      [&] {
        answer_upgrade(history_.archive,
                       {VersionQuery::parse("12.8"), VersionQuery::parse("cudss:0.7")});
      },
      refuses_with("does not upgrade"));
}

TEST_F(Libraries, AreNotPairedWhileLikeOnesMatch) {
  history_.add("4", report({steady("a", 10)}, {{key::kTrack, "next"}}));
  history_.add("5", report({steady("a", 2)}, {{key::kProgram, "mine"}}));
  const Comparison comparison = history_.compare("track=main", "track=next");
  EXPECT_EQ(comparison.base.runs.at(0).id, "1");
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("Runs of cuDSS match too")));
}

TEST(Limit, ChangesNothingButTheList) {
  const Report base = report({steady("a", 10), steady("b", 10)});
  const Report next =
      report({steady("a", 20), with_counters(steady("b", 10), {{counter::kNaiveUs, 5}})});
  const Comparison limited = compare(base, next, {.limit = 0});
  EXPECT_EQ(limited.summary, compare(base, next).summary);
  EXPECT_THAT(limited.notes, Contains("The new library loses to a plain kernel: b."));
}

TEST(Shards, ARunThatLacksOneIsNeverSafe) {
  const Comparison comparison =
      compare(report(sweep(3), {{kMissingShards, "2 of 2"}}), report(sweep(3)));
  EXPECT_EQ(comparison.verdict, Verdict::unknown);
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("lacks shard 2 of 2")));
}

}  // namespace
}  // namespace blaswatch::made_up
