#include "bench/task.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cmath>

#include "bench/check/check.h"
#include "bench/naive.h"
#include "bench/settling.h"
#include "core/error.h"
#include "core/replay.h"
#include "core/suite.h"
#include "tests/bench/support.h"

namespace blaswatch::bench {
namespace {

using testing::HasSubstr;

std::string failure_of(const Task& task) {
  return perform(cpu(), task).failure.value_or(Failure{}).message();
}

TEST(Task, WhatCannotRunIsAResult) {
  EXPECT_THAT(failure_of({.name = "gemmex/NN/8x8x8/type:f16", .check = true}),
              HasSubstr("unsupported:"));
  EXPECT_THAT(failure_of({.name = "dgemm/NN/3000000x3000000x1", .time = true}),
              HasSubstr("out_of_memory:"));
}

TEST(Task, ARoundHasTheRateOfOneCall) {
  for (const char* name : {"dgemm/NN/50x50x50", "dgemm/NN/50x50x50/streams:2"}) {
    const Round round = perform(cpu(), {.name = name, .time = true}).rounds.at(0);
    EXPECT_NEAR(round.counters.at(counter::kGflops) * round.time_us, 250, 0.01);
  }
}

TEST(Task, AFirstCallIncludesLoadingTheLibrary) {
  const Round round = perform(cpu(), {.name = "sgemm/NN/8x8x8", .first_call = true}).rounds.at(0);
  EXPECT_EQ(round.counters.size(), 1);
  EXPECT_GT(cpu().startup_us(), 0);
  EXPECT_GE(round.counters.at(counter::kFirstCallUs), std::floor(cpu().startup_us()));
}

TEST(Task, ResultsKeepTheirOrderAmongKindsOfTask) {
  TaskRunner runner(cpu());
  runner.run({.name = "sgemm/NN/8x8x8", .time = true});
  runner.run({.name = "sgemm/NN/99x99x99", .time = true, .naive = true});
  runner.run({.name = "sgemm/NN/9x9x9", .time = true});
  runner.run({.name = "sequence/a", .time = true, .workload = "dgemm/NN/8x8x8 3"});
  const auto results = runner.take_results();
  const auto counters = [&](size_t place) { return results.at(place).rounds.at(0).counters; };
  EXPECT_FALSE(counters(0).contains(counter::kNaiveUs));
  EXPECT_GT(counters(1).at(counter::kNaiveUs), results[1].rounds[0].time_us);
  EXPECT_NEAR(counters(2).at(counter::kGflops) * results[2].rounds[0].time_us, 1.458, 1e-4);
  EXPECT_EQ(counters(3).at("calls"), 3);
}

TEST(Streams, EachHasItsOwnOperandsAndIsChecked) {
  const Case call = parse_case("sgemm/NN/20x20x20/streams:3");
  EXPECT_FALSE(check_result(cpu(), call));
  // One stream's call reads another's A.
  const Call multiply = cpu().prepare(call);
  std::atomic<int> calls = 0;
  const auto failure = check_result(cpu(), call, [&](const Case&) {
    return [&](Buffers buffers) {
      ++calls;
      char* const first = cpu().reserve(1);
      if (static_cast<char*>(buffers.workspace) - first == 2 * call.workspace) {
        buffers.a.data = static_cast<char*>(buffers.a.data) - buffers.bytes;
      }
      multiply(buffers);
    };
  });
  EXPECT_EQ(calls, 3);
  EXPECT_THAT(failure.value_or(Failure{}).detail, HasSubstr("on stream 2"));
}

// The library works on a copy of the input, and so is right.
TEST(InPlace, ACallThatReadsBeforeItWritesIsRight) {
  const auto on_copies = [](const Case& call) -> Call {
    return [multiply = cpu().prepare(call), call](Buffers buffers) {
      Matrix& input = call.alias == Alias::a ? buffers.a : buffers.b;
      EXPECT_EQ(input.data, buffers.c.data);
      const auto* const bytes = static_cast<char*>(input.data);
      std::vector<char> copy(bytes, bytes + input.shape.bytes());
      input.data = copy.data();
      multiply(buffers);
    };
  };
  for (const SuiteEntry& entry : parse_suite(R"(
      {s,z}gemm/{NN,TN,CC}/33x33x33/alias:{a,b}{,/beta:1,/batch:3,/lda:40/ldb:40/ldc:40}
      {dsymm,chemm}/{LL,RU}/33x33/alias:{a,b}{,/beta:1}
      {dsyrk/LT,zherk/UN,zherk/LC}/33x33/alias:a{,/beta:1}
      sgemv/T/33x33/alias:b)",
                                             "test")) {
    EXPECT_EQ(check_result(cpu(), parse_case(entry.name), on_copies).value_or(Failure{}).detail, "")
        << entry.name;
  }
}

// The plain way: column by column, so each later one reads columns of A that are gone.
TEST(InPlace, TheCheckSaysWhereItIsWrong) {
  const auto failure = check_result(cpu(), parse_case("dgemm/NN/5x4x4/alias:a"), [](const Case&) {
    return [](const Buffers& buffers) {
      for (std::int64_t index = 0; index < buffers.c.size(); ++index) {
        const Position at = buffers.c.position(index);
        Number sum;
        for (std::int64_t k = 0; k < 4; ++k) {
          sum = sum + buffers.a.load({0, at.row, k}) * buffers.b.load({0, k, at.column});
        }
        buffers.c.store(at, sum);
      }
    };
  });
  EXPECT_THAT(failure.value_or(Failure{}).detail, HasSubstr("rows 0 to 4 and columns 1 to 3"));
}

// It throws where its own result is wrong.
TEST(Naive, ThePlainKernelIsRightInEveryMode) {
  for (const SuiteEntry& entry : parse_suite(R"(
      {s,z}gemm/{N,T,C}{N,T,C}/7x5x9{,/beta:0.3/lda:12/ldb:13/ldc:14}
      {d,c}gemm/TN/4x5x8/batch:3{,/batching:pointers,/strideb:0}
      matmul/{NN,TN,NC}/7x5x9/type:c32/order:row
      {dsymm,csymm,zhemm}/{L,R}{L,U}/7x5/beta:1
      {ssyrk/LT,csyrk/UN,cherk/LN,zherk/UC}/7x5/beta:1
      cgemv/{N,T,C}/7x5{,/batch:2})",
                                             "test")) {
    EXPECT_GT(time_naive_kernel(cpu(), parse_case(entry.name)).value_or(0), 0) << entry.name;
  }
  for (const char* name : {"strsm/LLNN/4x4", "sgemm/NN/4096x4096x4096", "sgemm/NN/1x1x40000",
                           "sgemm/NN/4x4x4/alias:a", "matmul/NN/4x4x4/epilogue:relu/type:f32"}) {
    EXPECT_FALSE(time_naive_kernel(cpu(), parse_case(name))) << name;
  }
}

TEST(Naive, APlainKernelThatFailsCostsOnlyItsTime) {
  const Call idle = [](const Buffers&) {};
  const Call refuses = [](const Buffers&) { throw CaseFailure(Failure::Kind::error, "no launch"); };
  for (const Call& kernel : {idle, refuses}) {
    testing::internal::CaptureStderr();
    EXPECT_FALSE(
        time_rival(cpu(), parse_case("sgemm/NN/8x8x8"), [&](const Case&) { return kernel; }));
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                HasSubstr("sgemm/NN/8x8x8 gets no naive_us"));
  }
}

// Made-up readings, forty a second.
Settling settle(const std::function<double(double)>& mhz_at) {
  Settling settling;
  for (int turn = 1; turn <= 320 && !settling.has_settled(); ++turn) {
    const double mhz = mhz_at(turn / 40.0);
    settling.add(turn / 40.0, 1e6 / mhz,
                 {{counter::kSmMhz, mhz}, {counter::kPowerThrottled, turn % 4 == 0 ? 0 : 1}});
  }
  return settling;
}

TEST(Sustained, ItEndsOnceTheClockHasStoppedFalling) {
  const Round round = settle([](double at) {
                        return std::max(2000 - (200 * at), 1400.0) + (20 * std::sin(50 * at));
                      }).round();
  EXPECT_NEAR(round.counters.at(counter::kSmMhz), 1400, 15);
  EXPECT_NEAR(round.counters.at(counter::kSettledAfterS), 3.6, 0.5);
  EXPECT_NEAR(round.counters.at(counter::kPowerThrottled), 0.75, 0.02);
}

TEST(Sustained, AClockThatKeepsFallingHasNotSettled) {
  const Round round = settle([](double at) { return 2000 - (50 * at); }).round();
  EXPECT_FALSE(round.counters.contains(counter::kSettledAfterS));
  EXPECT_NEAR(round.counters.at(counter::kSmMhz), 1625, 2);
}

TEST(Sequence, CallsAreSpreadEvenlyOverItsLengthAndItsStreams) {
  const Replay replay =
      plan_replay("sequence/job/streams:2", "sgemm/NN/1x1x1/load:sustained 4\ndgemm/NN/2x2x2 2");
  const std::vector<Replay::Step> expected{{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 1}, {0, 1}};
  EXPECT_EQ(replay.steps, expected);
  EXPECT_EQ(name_of(replay.calls[0]), "sgemm/NN/1x1x1");
  EXPECT_EQ(replay.flops, (4 * 2) + (2 * 16));
}

TEST(Sequence, ALongWorkloadKeepsItsMix) {
  const Replay replay =
      plan_replay("sequence/job", "sgemm/NN/8x8x8 9000000\ndgemm/NN/1x1x{1..1000} 1000");
  EXPECT_EQ(replay.divisor, 2000);
  EXPECT_EQ(replay.steps.size(), 5000);
  EXPECT_EQ(std::ranges::count(replay.steps, 0, &Replay::Step::call), 4500);
  EXPECT_EQ(plan_replay("sequence/job", "sgemm/NN/90000x90000x90000 7").steps.size(), 1);
}

TEST(Sequence, ARareCallThatIsMuchOfTheWorkCountsByItsShare) {
  const Replay replay =
      plan_replay("sequence/job", "sgemm/NN/4x4x4 999960\nsgemm/NN/256x256x256 40");
  ASSERT_EQ(replay.rare.size(), 1);
  EXPECT_EQ(replay.rare[0].call, 1);
  EXPECT_DOUBLE_EQ(replay.rare[0].share, 0.2);
  EXPECT_DOUBLE_EQ(replay.flops, (5000 * 128) + (0.2 * 2 * 256 * 256 * 256));
}

TEST(Sequence, LargeCallsThatComeOnceAreAllKept) {
  const Replay replay = plan_replay("sequence/job", "sgemm/NN/40000x40000x{40001..40030}");
  EXPECT_EQ(replay.divisor, 1);
  EXPECT_EQ(replay.steps.size(), 30);
}

// Stored histories go by it.
TEST(Sequence, ItsNameFollowsItsCallsAlone) {
  const auto name = [](std::string_view text) {
    return sequence_name("my job", parse_suite(text, "text"), 2);
  };
  EXPECT_EQ(name("sgemm/NN/8x8x8 3"), "sequence/my-job@e8d0f32f951a/streams:2");
  EXPECT_EQ(name("sgemm/NN/8x8x8 3"), name("# cublas: 13.1.0.3\r\nSGEMM/nn/8x8x8,3"));
  EXPECT_NE(name("sgemm/NN/8x8x8 3"), name("sgemm/NN/8x8x8 4"));
}

TEST(Sequence, AFailureNamesItsCase) {
  EXPECT_THAT(failure_of({.name = "sequence/job",
                          .check = true,
                          .workload = "sgemm/NN/8x8x8 2\ngemmex/NN/8x8x8/type:f16 1"}),
              HasSubstr("unsupported: gemmex/NN/8x8x8/type:f16: "));
  EXPECT_THROW(plan_replay("sequence/job/streams:99", "quick"), Error);
}

}  // namespace
}  // namespace blaswatch::bench
