#include "collector/doubt.h"

#include "tests/analysis/made_up.h"

namespace blaswatch::made_up {
namespace {

// Rounds that lie `spread` above and below `time` by turns.
Report scattered(int rounds, double time, double spread) {
  std::vector<double> times(rounds);
  for (int round = 0; round < rounds; ++round) {
    times[round] = time + (round % 2 == 0 ? spread : -spread);
  }
  return report({with_times("a", times)});
}

bool is_in_doubt(const std::vector<Report>& reports) {
  return cases_in_doubt(reports, {.threshold = 0.02}).contains("a");
}

TEST(Doubt, AnUnsteadyTimeGetsOneMoreSetOfRounds) {
  EXPECT_FALSE(is_in_doubt({scattered(4, 100, 0.2)}));
  EXPECT_TRUE(is_in_doubt({scattered(4, 100, 1)}));
  EXPECT_FALSE(is_in_doubt({scattered(8, 100, 1)}));
}

TEST(Doubt, EvenAClearSlowdownIsConfirmed) {
  EXPECT_TRUE(is_in_doubt({scattered(4, 100, 0.1), scattered(4, 150, 0.1)}));
  EXPECT_FALSE(is_in_doubt({scattered(8, 100, 0.1), scattered(8, 150, 0.1)}));
}

TEST(Doubt, TheLastRoundsGoOnlyToSlowdownsThatLackProof) {
  EXPECT_TRUE(is_in_doubt({scattered(20, 100, 3), scattered(20, 101.5, 3)}));
  EXPECT_FALSE(is_in_doubt({scattered(24, 100, 3), scattered(24, 101.5, 3)}));
  EXPECT_TRUE(is_in_doubt({scattered(24, 100, 3), scattered(24, 103, 3)}));
}

}  // namespace
}  // namespace blaswatch::made_up
