#include "workload/overlap.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "core/operation.h"

namespace blaswatch {
namespace {

std::set<std::int64_t> bytes_at(const Operand& operand, std::int64_t address) {
  std::set<std::int64_t> bytes;
  for (std::int64_t column = 0; column < operand.batch * operand.columns; ++column) {
    const std::int64_t first =
        (column / operand.columns * operand.stride) + (column % operand.columns * operand.ld);
    for (std::int64_t byte = 0; byte < 4 * operand.rows; ++byte) {
      bytes.insert(address + (4 * first) + byte);
    }
  }
  return bytes;
}

TEST(Overlap, ItIsFoundExactlyWhereAByteIsShared) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure repeats
  const auto up_to = [&](int most) { return 1 + static_cast<int>(random() % most); };
  int shared = 0;
  int apart = 0;
  while (shared + apart < 2000) {
    const auto call = try_parse_case(
        fmt::format("sgemm/{}N/{}x{}x{}/lda:{}/ldc:{}/batch:{}/stridea:{}/stridec:{}",
                    up_to(2) == 1 ? 'N' : 'T', up_to(3), up_to(3), up_to(3), up_to(12), up_to(12),
                    up_to(3), up_to(30) - 1, up_to(30)));
    if (!call) {
      continue;
    }
    const int a = 4 * up_to(30);
    const int c = 4 * up_to(30);
    auto input = bytes_at(operands_of(*call).a, a);
    auto output = bytes_at(operands_of(*call).c, c);
    input.merge(output);  // which leaves what both had
    Workload workload;
    warn_of_overlap(*call, {.a = static_cast<std::uint64_t>(a), .c = static_cast<std::uint64_t>(c)},
                    workload);
    ASSERT_EQ(workload.file().remarks.empty(), output.empty())
        << name_of(*call) << " at " << a << " and " << c;
    ++(output.empty() ? apart : shared);
  }
  EXPECT_GT(std::min(shared, apart), 300);
}

}  // namespace
}  // namespace blaswatch
