#include "analysis/kernel_change.h"
#include "core/program_digest.h"
#include "tests/analysis/made_up.h"
#include "tests/analysis/trials.h"

namespace blaswatch::made_up {
namespace {

using testing::Contains;
using testing::HasSubstr;
using trials::recording;

std::string launch(const char* name, int blocks = 1) {
  return fmt::format("{}<<<({},1,1),(128,1,1),0>>>", name, blocks);
}

std::string change(const std::string& base, const std::string& next) {
  return describe_kernel_change(*kernels_of(base), *kernels_of(next));
}

TEST(Kernel, NamesDecode) {
  for (const auto& [name, summary] : std::vector<std::pair<const char*, const char*>>{
           {"nvjet_sm90_hsh_128x256_64x4_2x1_v_bz_coopA_TNN",
            "nvjet sm90 128x256x64, 4-stage, tensor cores"},
           {"nvjet_tst_64x32_64x16_1x2_h_bz_splitK_NNT",
            "nvjet 64x32x64, 16-stage, tensor cores, split-K"},
           {"sm80_xmma_gemm_f32f32_f32f32_f32_nn_n_tilesize128x64x8_stage3_warpsize2x2x1_ffma_"
            "aligna4_"
            "alignc4_execute_kernel__5x_cublas",
            "xmma sm80 128x64x8, 3-stage, align 4"},
           {"void cutlass::Kernel2<cutlass_80_tensorop_d884gemm_32x32_16x5_nn_align1>(Params)",
            "cutlass sm80 32x32x16, 5-stage, align 1, tensor cores"},
           {"cutlass3x_sm90_tensorop_s64x128x16gemm_f16_f16_f32_f16_f16_128x128x64_2x1x1_0_tnn_"
            "align8",
            "cutlass sm90 128x128x64, align 8, tensor cores"},
           {"ampere_sgemm_128x64_nn", "ampere sm80 128x64"},
           {"void magma_bdmm_kernel<float, false, 6, 5, 3, 3>(int)", "magma"},
           {"std::enable_if<!(false), void>::type internal::gemvx::kernel<int, float>(float)",
            "gemv"},
           {"void cublasLt::splitKreduce_kernel<32, 16, int, float>(float*)", "split-k"},
           {"void my::kernel(float*)", "my::kernel"}}) {
    EXPECT_EQ(decode_kernel(name).summary, summary);
  }
}

TEST(Kernel, EveryPieceOfARealNameDecodes) {
  for (size_t index = 0; index < 1000; index += 20) {
    const auto kernels = kernels_of(recording(trials::kRecordings[1]).results[index].label);
    for (const Kernel& kernel : *kernels) {
      for (size_t cut = 0; cut <= kernel.launch.name.size(); ++cut) {
        EXPECT_NO_THROW(decode_kernel(kernel.launch.name.substr(0, cut)));
        EXPECT_NO_THROW(decode_kernel(kernel.launch.name.substr(cut)));
      }
    }
  }
}

TEST(Kernel, ARenameOrAnotherOrderIsNoChange) {
  EXPECT_EQ(change(launch("nvjet_hsh_64x8_64x16_1x1_v_bz_NNT"),
                   launch("nvjet_sm90_hsh_64x8_64x16_1x1_v_bz_NNT")),
            "");
  EXPECT_EQ(change(launch("void k<32, float, true>(int)"),
                   launch("void k<32, float, false, float, true>(int, int)")),
            "");
  EXPECT_EQ(change(launch("a") + ";" + launch("b"), launch("b") + ";" + launch("a")), "");

  size_t changed = 0;
  const auto& base = recording("h100-cublas-12.8.4.1").results;
  const auto& next = recording("h100-cublas-13.1.0.3").results;
  for (size_t index = 0; index < base.size(); ++index) {
    changed += kernel_change(*kernels_of(base[index].label), *kernels_of(next[index].label)) ==
                       KernelChange::kernel
                   ? 1
                   : 0;
  }
  EXPECT_THAT(changed, testing::AllOf(testing::Ge(70), testing::Le(82)));  // of 390 with a new name
}

TEST(Kernel, ARealChangeIsOneLine) {
  EXPECT_EQ(change(launch("a"), launch("a", 2)), "a: grid 1x1x1 becomes 2x1x1");
  EXPECT_EQ(change(launch("a"), "[memset];" + launch("a")),
            "the same kernels, in 2 launches rather than 1");
  EXPECT_EQ(change(launch("a"), launch("a") + ";" + launch("b")), "adds b");
  EXPECT_EQ(change(launch("a"), launch("b") + ";" + launch("c")), "a becomes 2 launches of b, c");
  EXPECT_THAT(change(launch("nvjet_hsh_64x8_64x16_1x1_v_bz_NNT"),
                     launch("nvjet_sm90_hsh_64x8_64x16_1x1_h_bz_NNT")),
              HasSubstr("variant v becomes h"));
  EXPECT_THAT(change(launch("void k<32, true>(int)"), launch("void k<64, true>(int)")),
              HasSubstr("64"));
}

Cause cause_of(const std::string& label, const Context& context) {
  const Comparison comparison =
      compare(report({steady("a", 10, launch("k"))}), report({steady("a", 20, label)}, context));
  return comparison.cases.at(0).cause.value();
}

TEST(Cause, NamesWhatChanged) {
  const Context::value_type library{key::kBlasVersion, "13.1.0.3"};
  const Context::value_type card{key::kGpuId, "b"};
  const Context::value_type driver{key::kDriverVersion, "590.1"};
  EXPECT_EQ(cause_of(launch("other"), {library}), Cause::kernel);
  EXPECT_EQ(cause_of(launch("k", 2), {library}), Cause::launch);
  EXPECT_EQ(cause_of(launch("k"), {library}), Cause::build);
  EXPECT_EQ(cause_of(launch("k"), {driver}), Cause::driver);
  EXPECT_EQ(cause_of(launch("k"), {card}), Cause::machine);
  EXPECT_EQ(cause_of(launch("k"), {}), Cause::unknown);
  EXPECT_EQ(cause_of(launch("other"), {{key::kGpu, "NVIDIA H200"}}), Cause::gpu);
  // The library is not blamed for the machine.
  EXPECT_EQ(cause_of(launch("k", 2), {card}), Cause::machine);
  EXPECT_EQ(cause_of(launch("k"), {library, card}), Cause::unknown);
  EXPECT_EQ(cause_of(launch("k"), {library, driver}), Cause::unknown);
  EXPECT_EQ(cause_of(launch("k"), {library, {"other_gpu_processes", "1"}}), Cause::unknown);
  EXPECT_EQ(cause_of(launch("other"), {library, card}), Cause::kernel);
}

TEST(Cause, AProgramThatWasRebuiltIsASuspect) {
  const auto rebuilt = [](const char* kernel, Context context) {
    context[kProgramDigest] = "2";
    return compare(report({steady("a", 10, launch("k"))}, {{kProgramDigest, "1"}}),
                   report({steady("a", 20, launch(kernel))}, context))
        .cases.at(0);
  };
  const Context card{{key::kGpuId, "b"}};
  EXPECT_EQ(rebuilt("k", {}).cause, Cause::build);
  EXPECT_THAT(rebuilt("k", {{key::kBlasVersion, "13.1.0.3"}}).detail, HasSubstr("of the program"));
  EXPECT_EQ(rebuilt("k", card).cause, Cause::unknown);
  EXPECT_EQ(rebuilt("other", card).cause, Cause::kernel);
}

TEST(Cause, ASaggingClockComesFirst) {
  const auto at = [](double time, double mhz) {
    Result result = steady("a", time, launch("k"));
    for (Round& round : result.rounds) {
      round.counters[counter::kSmMhz] = mhz;
    }
    return result;
  };
  const Context base = report({}).context;
  const Context next = report({}, {{key::kBlasVersion, "13.1.0.3"}}).context;
  EXPECT_EQ(explain(base, at(10, 1980), next, at(12, 1600)).cause, Cause::clock);
  EXPECT_EQ(explain(base, at(10, 1980), next, at(40, 1600)).cause, Cause::build);
}

TEST(Cause, ANewKernelIsNotBlamedForASlowCard) {
  const Report base = report({steady("a", 10, launch("k")), steady("b", 10, launch("k"))});
  const Report next = report({steady("a", 13, launch("k")), steady("b", 13, launch("other"))},
                             {{key::kBlasVersion, "13.1.0.3"}, {key::kGpuId, "b"}});
  const Comparison comparison = compare(base, next);
  EXPECT_EQ(case_in(comparison, "b").cause, Cause::unknown);
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("card a becomes b")));
}

TEST(Recordings, ShowTheKnownSlowdownsWithTheirCauses) {
  const Comparison to_12_8 =
      compare(recording("h100-cublas-12.4.5.8"), recording("h100-cublas-12.8.4.1"));
  const Comparison to_13_0 =
      compare(recording("h100-cublas-12.8.4.1"), recording("h100-cublas-13.1.0.3"));
  for (const Comparison* comparison : {&to_12_8, &to_13_0}) {
    for (const CaseComparison& compared : comparison->cases) {
      EXPECT_TRUE(compared.ratio < 1.1 || compared.verdict == CaseVerdict::slower) << compared.name;
    }
  }
  EXPECT_THAT(case_in(to_12_8, "gemmex/NN/8x8x8/batch:16384/type:f16").detail,
              testing::ContainsRegex("^cutlass.* becomes nvjet"));
  EXPECT_EQ(case_in(to_13_0, "sgemv/T/8192x8192").cause, Cause::build);
  EXPECT_EQ(to_13_0.cases.at(0).name, "csymm/RL/257x257");
  EXPECT_EQ(to_13_0.findings.at(0).title, "13 csymm cases are up to 4.55x slower");
  EXPECT_EQ(to_13_0.findings.at(0).cause, Cause::kernel);
  EXPECT_EQ(compare(recording("h100-cublas-13.1.0.3"), recording("h100-cublas-13.3.0.5")).verdict,
            Verdict::safe);
}

TEST(Recordings, TwoCardsWithOneLibraryBlameTheMachine) {
  const Comparison comparison =
      compare(recording("h100-second-card-cublas-13.1.0.3"), recording("h100-cublas-13.1.0.3"));
  EXPECT_THAT(comparison.findings,
              testing::ElementsAre(testing::Field(&Finding::cause, Cause::machine)));
  EXPECT_THAT(comparison.changes, Contains(testing::Field(&ContextChange::key, key::kGpuId)));
}

TEST(Recordings, ACardsQuirkDoesNotFailAnUpgrade) {
  const Comparison comparison =
      compare(recording("h100-second-card-cublas-13.1.0.3"), recording("h100-cublas-13.3.0.5"));
  EXPECT_EQ(comparison.verdict, Verdict::safe);
  EXPECT_EQ(case_in(comparison, "zgemm/NN/513x513x513").verdict, CaseVerdict::unsure);
  EXPECT_THAT(comparison.notes, Contains(HasSubstr("zgemm/NN/513x513x513")));
}

TEST(Recordings, TheH200GainsWhereMemoryBounds) {
  const Comparison comparison =
      compare(recording("h100-cublas-13.1.0.3"), recording("h200-cublas-13.1.0.3"));
  const auto of = [&](const char* name) {
    return *std::ranges::find(comparison.classes, name, &ClassComparison::name);
  };
  EXPECT_LT(of("memory-bound").ratio, 0.95);
  EXPECT_NEAR(of("compute-bound").ratio, 1, 0.03);
  EXPECT_NEAR(*of("compute-bound").peak_ratio, 1, 1e-9);
  double best = 0;
  for (const CaseComparison& compared : comparison.cases) {
    best = std::max({best, compared.base->peak_share.value(), compared.next->peak_share.value()});
  }
  EXPECT_THAT(best, testing::AllOf(testing::Gt(0.9), testing::Lt(1.0)));  // so the peaks are right
}

}  // namespace
}  // namespace blaswatch::made_up
