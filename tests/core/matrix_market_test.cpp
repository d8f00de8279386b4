#include "core/sparse/matrix_market.h"

#include <gmock/gmock.h>

#include <set>

#include "core/error.h"

namespace blaswatch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Entry = MatrixEntry;

MatrixMarket read(const std::string& rest) {
  return parse_matrix_market("%%MatrixMarket matrix " + rest);
}

std::vector<Entry> entries_of(const MatrixMarket& file) {
  return {file.matrix.entries().begin(), file.matrix.entries().end()};
}

TEST(MatrixMarket, ReadsOneMatrixHoweverItWasWritten) {
  for (const char* text : {
           "%%MatrixMarket matrix coordinate real general\n2 2 4\n2 2 3\n1 2 -1\n2 1 -1\n1 1 4\n",
           "%%MatrixMarket matrix coordinate integer symmetric\n2 2 3\n1 1 4\n2 1 -1\n2 2 3",
           "%%MatrixMarket matrix coordinate real symmetric\n2 2 3\n1 1 4\n1 2 -1\n2 2 3\n\n\x1a",
           "%%MatrixMarket matrix coordinate real symmetric\n2 2 4\n1 1 1.5\n2 1 -1\n2 2 3\n1 1 "
           "2.5",
           "%%MatrixMarket matrix coordinate complex hermitian\n2 2 3\n1 1 4 0\n2 1 -1 0\n2 2 3 -0",
           "%%MatrixMarket matrix array real general\n2 2\n4\n-1\n-1\n3\n",
           "%%MatrixMarket matrix array double symmetric\r2 2\r4\r-1\r3\r",
           "\xEF\xBB\xBF% mine\r\n%MATRIXMARKET  Matrix COORDINATE Real Symmetric \r\n%\r\n\r\n"
           " 2\t2 3\r\n1.0e+00 1 +0.4D+01 % first\r\n% between\r\n2 1 -1.\r\n02 2 .3E1\r\n",
       }) {
    const MatrixMarket file = parse_matrix_market(text);
    EXPECT_THAT(entries_of(file),
                ElementsAre(Entry{0, 0, 4}, Entry{0, 1, -1}, Entry{1, 0, -1}, Entry{1, 1, 3}))
        << text;
    EXPECT_EQ(file.digest(), 14418644987993362223U) << "stored names rest on it";
  }
}

TEST(MatrixMarket, FillsInTheOtherTriangle) {
  const auto upper = [](const std::string& symmetry) {
    return read("coordinate complex " + symmetry + "\n2 2 1\n2 1 1 2").matrix.find(0, 1)->value;
  };
  EXPECT_EQ(upper("symmetric"), Complex(1, 2));
  EXPECT_EQ(upper("hermitian"), Complex(1, -2));
  EXPECT_EQ(upper("skew-symmetric"), Complex(-1, -2));
  EXPECT_THAT(entries_of(read("array real skew-symmetric\n3 3\n1\n0\n3")),
              ElementsAre(Entry{0, 1, -1}, Entry{1, 0, 1}, Entry{1, 2, -3}, Entry{2, 1, 3}));
}

TEST(MatrixMarket, AnotherMatrixHasAnotherDigest) {
  std::set<std::uint64_t> digests;
  for (const char* rest :
       {"real general\n2 2 1\n2 1 1", "real general\n2 2 1\n1 2 1", "real general\n3 3 1\n2 1 1",
        "real general\n2 2 1\n2 1 1.0000000000000002", "real general\n2 2 1\n2 1 0",
        "pattern general\n2 2 1\n2 1", "complex general\n2 2 1\n2 1 0 1",
        "real symmetric\n2 2 1\n2 1 1", "real general\n2 2 2\n2 1 1\n1 1 0"}) {
    EXPECT_TRUE(digests.insert(read(std::string("coordinate ") + rest).digest()).second) << rest;
  }
}

TEST(MatrixMarket, AnErrorNamesTheLineAndTheCause) {
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {"real\n1 1 0", "line 1: the header"},
           {"real general\n% only", "ends before"},
           {"real general\n2 3 0", "line 2: the matrix is 2 by 3"},
           {"real general\n99999999999 99999999999 1", "count of rows"},
           {"real general\n2 2 400000000\n1 1 1", "ends after 1 of its 400000000"},
           {"real general\n2 2 1\n1 1 1\r\n2 2 1", "line 4: there are more"},
           {"real general\n2 2 1\n0 1 1", "line 3: a row cannot be 0: it goes from 1 to 2"},
           {"real general\n2 2 1\n1 1.5 1", "a column cannot be 1.5"},
           {"real general\n2 2 1\n1 1 1,5", "\"1,5\" is not a finite number"},
           {"real general\n2 2 1\n1 1 nan", "not a finite number"},
           {"real general\n2 2 1\n1 1 1 2", "calls for 3 numbers"},
           {"real symmetric\n2 2 2\n2 1 1\n1 2 1", "both (1,2) and (2,1)"},
       }) {
    EXPECT_THAT([&] { read("coordinate " + rest); }, ThrowsMessage<Error>(HasSubstr(cause)))
        << rest;
  }
  EXPECT_THAT([] { parse_matrix_market("1 1 1\n"); },
              ThrowsMessage<Error>(HasSubstr("starts like")));
}

}  // namespace
}  // namespace blaswatch
