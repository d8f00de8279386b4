#include "core/case.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "core/operation.h"

namespace blaswatch {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Case, AnySpellingGivesTheCanonicalName) {
  const std::vector<std::pair<std::string, std::string>> spellings{
      {"CGEMM/nn/32768X128x512", "cgemm/NN/32768x128x512"},
      {"gemmex/NN/8x8x8/TYPE:F16/batch:16384", "gemmex/NN/8x8x8/batch:16384/type:f16"},
      {"gemmex/NN/8x8x8/type:f32/compute:f32/out:f32", "gemmex/NN/8x8x8/type:f32"},
      {"sgemm/TN/4x5x6/lda:6/ldb:6/ldc:4/beta:0.0/align:256", "sgemm/TN/4x5x6"},
      {"sgemm/NN/4x5x6/lda:8/batch:2/stridea:48/strideb:0",
       "sgemm/NN/4x5x6/batch:2/lda:8/strideb:0"},
      {"sgemm/NN/4x5x6/batch:1/stridea:99/batching:pointers", "sgemm/NN/4x5x6"},
      {"sgemm/NN/3x3x8/batch:2/batching:pointers/stridec:12",
       "sgemm/NN/3x3x8/batch:2/batching:pointers"},
      {"sgemm/CN/4x5x6/beta:1.50/workspace:32MiB", "sgemm/TN/4x5x6/beta:1.5"},
      {"matmul/NN/4x5x6/type:f16/order:row/lda:6", "matmul/NN/4x5x6/order:row/type:f16"},
      {"matmul/TN/16x16x16/type:e4m3/out:bf16/workspace:1kib",
       "matmul/TN/16x16x16/type:e4m3/workspace:1024"},
      {"ztrsm/ruCu/4x9/lda:9/ldb:5", "ztrsm/RUCU/4x9/ldb:5"},
      {"sgemv/T/4294967297x2", "sgemv/T/4294967297x2"},
      {"dgemm/NN/4x4x4/streams:1/load:rested/alias:none", "dgemm/NN/4x4x4"},
      {"dgemm/NN/9x4x4/batch:3/ALIAS:A", "dgemm/NN/9x4x4/alias:a/batch:3"},
      {"ssymm/LL/4x9/alias:b", "ssymm/LL/4x9/alias:b"},
      {"strsm/LLNN/4x9/streams:2/load:Sustained", "strsm/LLNN/4x9/load:sustained/streams:2"},
  };
  for (const auto& [written, canonical] : spellings) {
    EXPECT_EQ(name_of(parse_case(written)), canonical);
    EXPECT_EQ(parse_case(canonical), parse_case(written));
  }
}

TEST(Case, AMistakeIsNamedWithItsWayOut) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"sgem/NN/1x1x1", "use [sdcz]gemm"},
      {"shemm/LL/1x1", "no operation is called shemm"},
      {"sgemm/NN", "OP/MODE/SIZES"},
      {"ssymm/NN/4x4", "side (L/R), uplo (L/U)"},
      {"dsyrk/LN/4x4x4", "sizes of syrk are nxk"},
      {"sgemm/NN/0x4x4", "from 1"},
      {"gemmex/NN/4x4x4", "needs a type"},
      {"gemmex/NN/4x4x4/type:half", "one of f16, bf16"},
      {"sgemm/NN/4x4x4/epilogue:relu", "has no option 'epilogue'"},
      {"sgemm/NN/4x4x4/", "has no option ''"},
      {"sgemm/NN/4x4x4/beta:1/beta:2", "twice"},
      {"sgemm/NN/4x4x4/beta:nan", "a number"},
      {"sgemm/NN/4x4x4/lda:3", "lda must be at least 4"},
      {"sgemm/NN/4x4x4/batch:2/stridec:3", "overlap"},
      {"sgemm/NN/3x3x8/batch:2/batching:pointers/stridec:9", "aligned to 16 bytes"},
      {"dgemm/NN/4x4x4/align:4", "from 8 to 256"},
      {"dgemm/NN/4x4x4/compute:tf32", "f32 or c32"},
      {"sgemm/NN/9999999999x9999999999x1", "no memory holds"},
      {"dgemm/NN/9x4x4/alias:b", "(9x4) replaces that input (4x4)"},
      {"dgemm/NN/4x4x4/alias:a/lda:8", "agree with its type, lda"},
      {"dgemm/NN/4x4x4/alias:b/batch:2/strideb:0", "strideb"},
      {"gemmex/NN/4x4x4/alias:a/type:f16/out:f32", "agree with its type"},
      {"dsyrk/LN/4x4/alias:b", "use alias:a"},
      {"dtrsm/LLNN/4x4/alias:b", "has no option 'alias'"},
      {"dgemm/NN/4x4x4/alias:a/load:sustained", "leave alias or load out"},
      {"dgemm/NN/4x4x4/streams:33", "at most 32"},
  };
  for (const auto& [name, advice] : mistakes) {
    EXPECT_THAT([&] { parse_case(name); }, ThrowsMessage<Error>(HasSubstr(advice))) << name;
    EXPECT_EQ(canonical_name(name), name);
  }
}

TEST(Case, FlopsFollowTheOperation) {
  EXPECT_EQ(flops_of(parse_case("sgemm/NN/2x3x4/batch:5")), 240);
  EXPECT_EQ(flops_of(parse_case("csymm/RL/2x3")), 8 * 2 * 3 * 3);
  EXPECT_EQ(flops_of(parse_case("dsyrk/LN/4x3")), 4 * 5 * 3);
  EXPECT_EQ(flops_of(parse_case("strsm/LLNN/4x3")), 4 * 4 * 3);
  EXPECT_EQ(flops_of(parse_case("sgemv/T/4x3")), 24);
  EXPECT_EQ(bytes_moved_by(parse_case("sgemv/T/4x3")), 4 * (12 + 4 + 3));
}

}  // namespace
}  // namespace blaswatch
