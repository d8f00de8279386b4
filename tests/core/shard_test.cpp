#include "core/shard.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/report_parts.h"
#include "core/suite.h"

namespace blaswatch {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

TEST(Shards, HoldEachCaseOnceWhateverTheSuitesOrder) {
  std::vector<std::string> cases;
  for (const SuiteEntry& entry : load_suite({"classic"})) {
    cases.push_back(entry.name);
  }
  std::vector<std::string> shuffled = cases;
  std::ranges::shuffle(shuffled, std::mt19937(cases.size()));
  for (const size_t count : {size_t{1}, size_t{7}, cases.size()}) {
    auto shares = split_evenly(cases, count);
    auto again = split_evenly(shuffled, count);
    std::vector<std::string> all;
    for (size_t share = 0; share < count; ++share) {
      EXPECT_FALSE(shares[share].empty());
      EXPECT_TRUE(std::ranges::is_permutation(shares[share], again[share]));
      all.insert(all.end(), shares[share].begin(), shares[share].end());
    }
    EXPECT_TRUE(std::ranges::is_permutation(all, cases));
  }
}

TEST(Shards, AreEvenInCostRatherThanInCases) {
  const std::vector<std::string> small{"sgemm/NN/8x8x8", "sgemm/NN/9x9x9", "sgemv/T/8x8"};
  for (const char* costly : {"dgemm/NN/8192x8192x8192", "sgemm/NN/8x8x8/load:sustained"}) {
    std::vector<std::string> cases = small;
    cases.emplace_back(costly);
    EXPECT_THAT(split_evenly(cases, 2),
                ElementsAre(ElementsAre(costly), UnorderedElementsAreArray(small)));
  }
  const std::vector<std::string> own{"BM_a", "BM_b", "BM_c", "BM_d"};
  EXPECT_THAT(split_evenly(own, 2), Each(SizeIs(2)));
}

TEST(Parts, JoinWithEachCaseOnceAndTheContextThatTheyAgreeOn) {
  const std::vector<Report> parts{
      {.context = {{"date", "1"}, {"gpu", "H100"}, {"gpu_id", "a"}},
       .results = {{.name = "x", .label = "first"}}},
      {.context = {{"date", "2"}, {"gpu", "H100"}, {"gpu_id", "b"}, {"interrupted", "true"}},
       .results = {{.name = "x"}, {.name = "y"}}}};
  const Report whole{.context = {{"date", "1"}, {"gpu", "H100"}, {"interrupted", "true"}},
                     .results = {{.name = "x", .label = "first"}, {.name = "y"}}};
  EXPECT_TRUE(joined(parts) == whole);
}

}  // namespace
}  // namespace blaswatch
