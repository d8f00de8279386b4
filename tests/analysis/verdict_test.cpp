#include "tests/analysis/made_up.h"
#include "tests/analysis/trials.h"

namespace blaswatch::made_up {
namespace {

using testing::Contains;
using testing::HasSubstr;
using enum CaseVerdict;

CaseVerdict judge(const Result& base, const Result& next, const CompareOptions& options = {}) {
  return compare(report({base}), report({next}), options).cases.at(0).verdict;
}

CaseVerdict judge(const std::vector<double>& base, const std::vector<double>& next) {
  return judge(with_times("a", base), with_times("a", next));
}

TEST(Verdict, NeedsTheThresholdAndProof) {
  EXPECT_EQ(judge(steady("a", 100), steady("a", 106)), slower);
  EXPECT_EQ(judge(steady("a", 100), steady("a", 104.9)), same);
  EXPECT_EQ(judge(steady("a", 100), steady("a", 90)), faster);
  EXPECT_EQ(judge({80, 100, 105, 130}, {90, 115, 120, 150}), unsure);
  EXPECT_EQ(judge({80, 100, 105, 130}, {80, 100, 105, 130}), unsure);
  EXPECT_EQ(judge(steady("a", 100), steady("a", 103), {.threshold = 0.02}), slower);
  EXPECT_EQ(judge(steady("a", 100), steady("a", 110), {.threshold_of = [](auto) { return 0.2; }}),
            same);
}

TEST(Verdict, AStrayRoundNeitherMakesNorHidesASlowdown) {
  EXPECT_EQ(judge({100, 100.1, 99.9, 100}, {100, 100.1, 99.9, 500}), same);
  EXPECT_EQ(judge({100, 100.1, 99.9, 100}, {120, 120.1, 119.9, 500}), slower);
}

TEST(Verdict, QuietNeighboursSettleACaseButProveNoSlowdown) {
  const auto verdict_with = [](double factor) {
    Report base = report(sweep(50));
    Report next = base;
    base.results[0] = with_times("a", {98, 102});
    next.results[0] = with_times("a", {98 * factor, 102 * factor});
    return case_in(compare(base, next), "a").verdict;
  };
  EXPECT_EQ(verdict_with(1), same);
  EXPECT_EQ(verdict_with(1.18), unsure);
}

TEST(Verdict, RoundsOfTwoKindsAreUnsure) {
  EXPECT_EQ(judge({100, 100, 100.1, 120}, {100, 120, 120.1, 120}), unsure);
}

TEST(Verdict, WhatBothSidesOfARoundMetCancelsInOneSession) {
  const auto verdict_with = [](const char* next_session, double factor, size_t shift) {
    std::vector<double> base;
    std::vector<double> next;
    for (size_t round = 0; round < 12; ++round) {
      base.push_back((round % 2 == 0 ? 100 : 106) + (0.1 * static_cast<double>(round % 3)));
      next.push_back(factor * ((round + shift) % 2 == 0 ? 100 : 106));
    }
    return compare(report({with_times("a", base)}, {{key::kSessionId, "s"}}),
                   report({with_times("a", next)}, {{key::kSessionId, next_session}}),
                   {.threshold = 0.02})
        .cases.at(0)
        .verdict;
  };
  EXPECT_EQ(verdict_with("s", 1.03, 0), slower);
  EXPECT_EQ(verdict_with("s", 0.97, 0), faster);
  EXPECT_EQ(verdict_with("s", 1, 0), same);
  EXPECT_EQ(verdict_with("other", 1.03, 0), unsure);
  EXPECT_EQ(verdict_with("s", 1.03, 1), unsure);
}

// Every tenth case has two kinds of process, and noise ten times that of the others.
Report noisy_among_quiet(size_t rounds, trials::Random& random) {
  std::vector<Result> results(5000);
  for (size_t index = 0; index < results.size(); ++index) {
    const bool is_noisy = index % 10 == 0;
    std::lognormal_distribution noise(0.0, is_noisy ? 0.02 : 0.002);
    std::vector<double> times(rounds);
    for (size_t round = 0; round < rounds; ++round) {
      times[round] =
          std::pow(1.001, index) * noise(random) * (is_noisy && round % 2 == 1 ? 1.05 : 1);
    }
    results[index] = with_times(fmt::format("{}{}", is_noisy ? "noisy" : "quiet", index), times);
  }
  return report(results, {{key::kSessionId, "s"}});
}

TEST(Verdict, APairedIntervalHoldsTheTruthNineTimesInTen) {
  trials::Random random(1);
  for (const size_t rounds : {8, 24}) {
    const Report base = noisy_among_quiet(rounds, random);
    const auto held = std::ranges::count_if(
        compare(base, noisy_among_quiet(rounds, random), {.threshold = 0.2}).cases,
        [](const CaseComparison& compared) {
          const Interval interval = compared.interval.value_or(Interval{});
          return compared.name.starts_with("noisy") && interval.front() <= 1 &&
                 1 <= interval.back();
        });
    EXPECT_NEAR(held, 450, 25) << rounds;
  }
}

TEST(Verdict, OneTickOfTheTimerIsNoChange) {
  EXPECT_EQ(judge(with_times("a", {1.504, 1.504, 1.504}), with_times("a", {1.536, 1.536, 1.536}),
                  {.threshold = 0.02}),
            unsure);
}

TEST(Verdict, OneRepetitionProvesOnlyALargeChange) {
  EXPECT_EQ(judge({100}, {108}), unsure);
  EXPECT_EQ(judge({100}, {200}), slower);
  const Comparison alone =
      compare(report({with_times("a", {100})}), report({with_times("a", {100})}));
  EXPECT_EQ(alone.verdict, Verdict::unknown);
  EXPECT_THAT(alone.notes, Contains(HasSubstr("One repetition")));
}

TEST(Verdict, AggregatesAreJudgedByTheirSpread) {
  const auto aggregate = [](double time, double stddev) {
    Result result = with_times("a", {time});
    result.spread = Spread{.stddev_us = stddev, .repetitions = 10};
    return result;
  };
  EXPECT_EQ(judge(aggregate(100, 1), aggregate(110, 1)), slower);
  EXPECT_EQ(judge(aggregate(100, 1), aggregate(101, 1)), same);
  EXPECT_EQ(judge(aggregate(100, 20), aggregate(110, 20)), unsure);
}

TEST(Verdict, HistoryCanShowNoiseThatRoundsDoNot) {
  EXPECT_EQ(judge(steady("a", 100), steady("a", 108),
                  {.run_noise_of = [](const RunHead&, std::string_view) { return 0.04; }}),
            unsure);
}

TEST(Verdict, AnotherCardNeedsMoreProof) {
  const Report base = report(sweep(1000));
  Report next = base;
  next.results[0] = steady(next.results[0].name, 107);
  EXPECT_EQ(compare(base, next).verdict, Verdict::slower);
  next.context[key::kGpuId] = "b";
  EXPECT_EQ(compare(base, next).verdict, Verdict::safe);
}

TEST(Verdict, EachKindOfFailure) {
  for (const char* message :
       {"wrong: 1", "crashed: 2", "timeout: 3", "unsupported: 4", "out_of_memory: 5", "error: 6"}) {
    EXPECT_EQ(judge(steady("a", 1), failed("a", message)), broken);
    EXPECT_EQ(judge(failed("a", message), steady("a", 1)), fixed);
    EXPECT_EQ(judge(failed("a", message), failed("a", message)), failing);
    const Report nothing_works = report({failed("a", message)});
    EXPECT_EQ(compare(nothing_works, nothing_works).verdict, Verdict::unknown);
  }
  Result wrong = steady("a", 1);
  wrong.failure = Failure::parse("wrong: 1 is not 2");
  const Comparison comparison = compare(report({steady("a", 1)}), report({wrong}));
  EXPECT_EQ(comparison.verdict, Verdict::broken);
  EXPECT_THAT(comparison.findings.at(0).detail, HasSubstr("1 is not 2"));
}

TEST(Verdict, WhatNeitherSideSupportsBlocksNothingButMassCrashesDo) {
  const auto verdict_with = [](const char* message) {
    const Report run = report({steady("a", 1), failed("b", message), failed("c", message)});
    return compare(run, run).verdict;
  };
  EXPECT_EQ(verdict_with("unsupported: fp8"), Verdict::safe);
  EXPECT_EQ(verdict_with("crashed: signal 11"), Verdict::unknown);
  EXPECT_EQ(verdict_with("out_of_memory: 1 MiB"), Verdict::unknown);
}

TEST(Verdict, OverATenthMissingIsUnknown) {
  EXPECT_EQ(compare(report(sweep(100)), report(sweep(90))).verdict, Verdict::safe);
  EXPECT_EQ(compare(report(sweep(100)), report(sweep(89))).verdict, Verdict::unknown);
  EXPECT_EQ(compare(report(sweep(10)), report(sweep(100))).verdict, Verdict::safe);
  EXPECT_EQ(compare(report({}), report({})).verdict, Verdict::unknown);
}

TEST(Verdict, SaysWhenRunsOfAnotherTimerAreLeftOut) {
  History history;
  history.add("1", report(sweep(3), {{key::kTimer, "cupti-busy"}}));
  history.add("2", report(sweep(9)));
  history.add(
      "3", report(sweep(3, 99.99), {{key::kTimer, "cupti-busy"}, {key::kBlasVersion, "13.1.0.3"}}));
  const Comparison comparison = history.compare("cublas=12.8", "cublas=13.1");
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("timed by cupti-span match too")));
  EXPECT_THAT(comparison.summary, HasSubstr("overall time +0.0%"));
}

TEST(Verdict, ALimitShortensOnlyTheList) {
  const Comparison comparison = compare(report(sweep(9)), report(sweep(9, 200)), {.limit = 2});
  EXPECT_EQ(comparison.cases.size(), 2);
  EXPECT_EQ(comparison.count(slower), 9);
}

TEST(Verdict, ThresholdsAsPeopleTypeThem) {
  for (const char* text : {"2.5%", " 2.5 % ", "0.025", "2,5%"}) {
    EXPECT_DOUBLE_EQ(parse_threshold(text), 0.025);
  }
  EXPECT_THAT([] { parse_threshold("5"); }, refuses_with("% sign"));
  for (const char* text : {"", "-1%", "nan", "five"}) {
    EXPECT_THAT([&] { parse_threshold(text); }, refuses_with("not a threshold"));
  }
}

Comparison weigh(const std::vector<Result>& next, const char* workload) {
  return compare(report(sweep(3)), report(next), {.workload = parse_suite(workload, "test")});
}

TEST(Workload, TheVerdictFollowsTheTotalTime) {
  auto next = sweep(3);
  next[0] = steady(next[0].name, 200);
  const Comparison rare = weigh(next, "sgemm/NN/1x64x64 1\nsgemm/NN/2x64x64 99");
  EXPECT_EQ(rare.verdict, Verdict::safe);
  EXPECT_NEAR(*rare.ratio, 1.01, 1e-9);
  EXPECT_EQ(rare.cases.size(), 2);
  const Comparison common = weigh(next, "sgemm/NN/1x64x64 20\nsgemm/NN/2x64x64 80");
  EXPECT_EQ(common.verdict, Verdict::slower);
  EXPECT_EQ(common.summary,
            "Slower: your job's cuBLAS time rises 20.0%; this call makes all of that: "
            "sgemm/NN/1x64x64. This covers all of its time in 2 distinct calls.");
}

TEST(Workload, TheAnswerSaysWhatItLeavesOutAndHowToMeasureIt) {
  const auto answer = [](const char* workload) {
    return compare(report(sweep(3)), report(sweep(3, 110), {{key::kBlasVersion, "13.1.0.3"}}),
                   {.workload = parse_suite(workload, "test")});
  };
  const Comparison most = answer("sgemm/NN/{1..3}x64x64 10\nsgemm/NN/4x64x64 1");
  EXPECT_THAT(most.summary, HasSubstr("rises 10.0%; these 3 calls make all of that: sgemm/"));
  EXPECT_THAT(most.summary, testing::ContainsRegex("about 96.*% of its time.*1 not measured"));
  const std::string flags = " --lib cublas:12.8.4.1 --lib cublas:13.1.0.3";
  EXPECT_THAT(most.notes,
              testing::ElementsAre("Time outside cuBLAS is not counted.",
                                   "To measure the rest: blaswatch run sgemm/NN/4x64x64" + flags));
  EXPECT_THAT(answer("dgemm/NN/{1..20}x8x8 1").notes, Contains(HasSubstr("run FILE" + flags)));
}

TEST(Workload, ACallThatRanOnNeitherSideIsNotCovered) {
  for (const char* message : {"out_of_memory: 90 GiB", "timeout: 30 s", "unsupported: fp8"}) {
    auto results = sweep(3);
    results.push_back(failed("sgemm/NN/8192x8192x8192", message));
    const Suite job = parse_suite("sgemm/NN/{1..3}x64x64 1\nsgemm/NN/8192x8192x8192 100", "test");
    EXPECT_EQ(compare(report(results), report(results), {.workload = job}).verdict,
              Verdict::unknown);
  }
}

TEST(Workload, OnlyItsOwnCallsCanBreakIt) {
  auto next = sweep(3);
  next[2] = failed(next[2].name, "wrong: sum");
  EXPECT_EQ(weigh(next, "sgemm/NN/1x64x64 1000").verdict, Verdict::safe);
  EXPECT_EQ(weigh(next, "sgemm/NN/1x64x64 1000\nsgemm/NN/3x64x64 1").verdict, Verdict::broken);
}

TEST(Workload, UnmeasuredCallsCountByTheirEstimatedTime) {
  EXPECT_EQ(weigh(sweep(3), "sgemm/NN/1x64x64 100\nsgemm/NN/8x8x8 1").verdict, Verdict::safe);
  const Comparison heavy = weigh(sweep(3), "sgemm/NN/1x64x64 100\nsgemm/NN/8192x8192x8192 1");
  EXPECT_EQ(heavy.verdict, Verdict::unknown);
  EXPECT_LT(heavy.coverage.share, 0.1);
  EXPECT_EQ(weigh(sweep(3), "dgemm/NN/8x8x8 1").verdict, Verdict::unknown);
}

TEST(Trials, HalvesOfARecordingAgreeAndShowAPlantedSlowdown) {
  for (const char* name : trials::kRecordings) {
    for (const size_t first : {0, 2}) {
      const Report base = trials::with_rounds(trials::recording(name), {first, first + 1});
      const auto against = [&](double factor) {
        return compare(
            base, trials::with_rounds(trials::recording(name), {2 - first, 3 - first}, factor));
      };
      const Comparison halves = against(1);
      EXPECT_EQ(halves.count(slower) + halves.count(faster), 0) << name;
      EXPECT_LE(halves.count(unsure), 50) << name;
      EXPECT_GE(against(1.1).count(slower), 970) << name;
    }
  }
}

TEST(Trials, SideBySideFindsThreePercentWithoutFalseAlarms) {
  const auto gpu = trials::resampled_gpu();
  EXPECT_EQ(trials::run_sessions(gpu, {}, 10, 1).false_alarms, 0);
  EXPECT_EQ(trials::run_sessions(gpu, {.launch_gap_us = 0.2}, 10, 1).false_alarms, 0);
  const auto planted = trials::run_sessions(gpu, {.planted = 1.03}, 3, 2);
  EXPECT_GE(100 * planted.found, 95 * planted.planted);
}

TEST(Trials, ABusyMachineIsUnsureRatherThanSlower) {
  for (const auto machine : {trials::busy_cpu, trials::shared_core}) {
    const auto outcome =
        trials::run_sessions(machine, {.cases = 40, .threshold = 0.05, .looks = {3}}, 50, 3);
    EXPECT_EQ(outcome.false_alarms, 0);
    EXPECT_GT(outcome.unsure, 1000);
  }
}

}  // namespace
}  // namespace blaswatch::made_up
