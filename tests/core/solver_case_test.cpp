#include "core/sparse/solver_case.h"

#include <gmock/gmock.h>

#include "core/demand.h"
#include "core/error.h"
#include "core/sparse/cudss_release.h"
#include "core/suite.h"

namespace blaswatch {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(SolverCase, HasOneNameHoweverItIsTyped) {
  for (const auto& [typed, canonical] : std::vector<std::pair<std::string, std::string>>{
           {"cuDSS/Solve/GRID:08X8/RHS:1/kind:General/type:f64/seed:1/memory:device/refine:0/",
            "cudss/solve/grid:8x8"},
           {"cudss/analysis/random:90x4/type:C64/rhs:2/kind:spd",
            "cudss/analysis/random:90x4/kind:hpd/rhs:2/type:c64"},
           {"cudss/solve/grid:2x3x4/kind:hpd", "cudss/solve/grid:2x3x4/kind:spd"},
           {"cudss/solve/grid:2x3/kind:hermitian", "cudss/solve/grid:2x3/kind:symmetric"},
           {"cudss/factorization/grid:2x3/limit:1MiB",
            "cudss/factorization/grid:2x3/limit:1048576/memory:hybrid"},
           {"cudss/solve/West@0123456789AB/seed:0", "cudss/solve/west@0123456789ab/seed:0"},
       }) {
    EXPECT_EQ(canonical_solver_name(typed), canonical);
    EXPECT_EQ(parse_solver_case(canonical), parse_solver_case(typed));
  }
  EXPECT_EQ(canonical_solver_name("cudss/My/Own"), "cudss/My/Own");
}

TEST(SolverCase, AnErrorNamesTheWayOut) {
  for (const auto& [name, advice] : std::vector<std::pair<std::string, std::string>>{
           {"cudss/", "PHASE/MATRIX"},
           {"cudss/factor/grid:8x8", "analysis, factorization, solve"},
           {"cudss/solve/grid:8", "two or three sides"},
           {"cudss/solve/grid:8x-8x-8", "two or three sides"},
           {"cudss/solve/random:8x2x2", "random:4096x4"},
           {"cudss/solve/grid:4294967296x4294967296", "at most"},
           {"cudss/solve/random:9x9999999999", "at most"},
           {"cudss/solve/grid:8x8/hybrid", "kind, limit, matching, memory"},
           {"cudss/solve/grid:8x8/memory:host", "device, hybrid"},
           {"cudss/solve/grid:8x8/type:f32", "f64, c64"},
           {"cudss/solve/grid:8x8/rhs:0", "from 1"},
           {"cudss/solve/grid:8x8/rhs:2/RHS:3", "twice"},
           {"cudss/solve/grid:8x8/limit:0", "above 0"},
           {"cudss/solve/grid:8x8/limit:1GiB/memory:device", "memory:hybrid"},
       }) {
    EXPECT_THAT([&] { parse_solver_case(name); }, ThrowsMessage<Error>(HasSubstr(advice))) << name;
  }
}

// The server reads workloads this way.
TEST(SolverCase, ASuitesTextAloneOpensNoFile) {
  EXPECT_THAT([] { parse_suite("cudss/solve/" PROJECT_DIR "/README.md", "sent"); },
              ThrowsMessage<Error>(HasSubstr("is no matrix")));
  EXPECT_EQ(parse_suite("cudss/{analysis,solve}/a@0123456789ab{,/rhs:2} 7", "sent").size(), 4);
}

TEST(SolverCase, DemandsMoreOfALargerMatrix) {
  const Demand small = demand_of("cudss/solve/grid:16x16x16");
  const Demand large = demand_of("cudss/solve/grid:128x128x128");
  EXPECT_TRUE(small.is_solitary);
  EXPECT_LT(small.memory_bytes, 100 << 20);
  EXPECT_GT(large.memory_bytes, std::int64_t{10} << 30);
  EXPECT_GT(large.fixed_seconds, 20 * small.fixed_seconds);
}

TEST(CudssRelease, IsKnownOnlyWhereItsInterfaceIs) {
  EXPECT_NE(cudss_interface({{0, 5, 0}}).solve, cudss_interface({{0, 7, 1}}).solve);
  for (const Version& unknown : {Version{{0, 4, 0}}, Version{{0, 8}}, Version{{1, 5, 0}}}) {
    EXPECT_THAT([&] { cudss_interface(unknown); }, ThrowsMessage<Error>(HasSubstr("0.5 to 0.7")));
  }
}

}  // namespace
}  // namespace blaswatch
