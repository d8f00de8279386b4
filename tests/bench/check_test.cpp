#include "bench/check/check.h"

#include <gmock/gmock.h>

#include <set>

#include "bench/check/plan.h"
#include "core/suite.h"
#include "tests/bench/support.h"

namespace blaswatch::bench {
namespace {

TEST(Check, ASoundLibraryIsRightInEveryModeAndLayout) {
  const Suite suite = parse_suite(R"(
    {s,d,c,z}gemm/{N,T,C}{N,T,C}/{1x1x1,37x35x65}{,/beta:1,/beta:0.3/lda:70/ldb:71/ldc:72/align:16}
    {s,z}gemm/TN/9x5x33/batch:7{,/batching:pointers,/stridea:0,/strideb:0,/lda:231/stridea:33,/ldc:70/stridec:10,/ldc:11/stridec:60}
    cgemm/NN/{2x1,1x2}x300000
    {s,d,c,z}symm/{L,R}{L,U}/{3x2,67x40}{,/beta:1}
    {c,z}hemm/{L,R}{L,U}/{3x2,67x40}{,/beta:1}
    {s,d,c,z}syrk/{L,U}{N,T}/{3x2,67x40}{,/beta:1}
    {c,z}herk/{L,U}{N,C}/{3x2,67x40}{,/beta:1}
    cherk/LN/2x300000
    {s,d,c,z}trsm/{L,R}{L,U}{N,T,C}{N,U}/{1x1,67x40}{,/ldb:70/batch:2/batching:pointers}
    {s,d,c,z}gemv/{N,T,C}/67x40{,/beta:1,/batch:5})",
                                  "test");
  for (const SuiteEntry& entry : suite) {
    EXPECT_EQ(check_result(cpu(), parse_case(entry.name)).value_or(Failure{}).detail, "")
        << entry.name;
  }
}

// What the GPU alone can run: types in which sums soon stop being exact.
TEST(Check, NarrowTypesKeepEverySumExactAndStillInvolveEveryK) {
  const std::vector<std::pair<std::string, double>> cases{
      {"gemmex/NN/1x1x3000/type:bf16", 256},
      {"gemmex/NN/100x2x5000/type:bf16/beta:1", 256},
      {"gemmex/NN/2x40x5000/type:f16/batch:2", 2048},
      {"matmul/TN/16x16x512/type:e4m3/out:e4m3/epilogue:bias", 16},
  };
  for (const auto& [name, largest_exact] : cases) {
    const Case call = parse_case(name);
    std::set<std::int64_t> involved;
    for (Pattern pattern = plan_pattern(call); pattern.pass < passes_of(pattern); ++pattern.pass) {
      for (std::int64_t at = 0; at < call.m * call.n * call.batch; ++at) {
        const Position element{at / call.m / call.n, at % call.m, at / call.m % call.n};
        double magnitudes = 2.0 * pattern.largest;  // the addend and the bias
        for (std::int64_t k = 0; k < call.k; ++k) {
          const Number term = pattern.left({element.batch, element.row, k}) *
                              pattern.right({element.batch, k, element.column});
          magnitudes += std::abs(term.re);
          if (term.re != 0) {
            involved.insert(k);
          }
        }
        ASSERT_LE(magnitudes, largest_exact) << name;
      }
    }
    EXPECT_EQ(std::ssize(involved), call.k) << name;
  }
}

}  // namespace
}  // namespace blaswatch::bench
