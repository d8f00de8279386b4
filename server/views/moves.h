#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "server/store/db.h"
#include "server/views/slices.h"

namespace blaswatch {

// One GPU model going from one release to another.
struct Move {
  const Slice* base;
  const Slice* next;
};

struct MovesAsked {
  size_t newest = 6;    // to so many releases of each board
  std::string against;  // from this release; a board without it goes from the release before
};

// By board, GPU and release. They point into `slices`.
std::vector<Move> moves_in(const Archive& archive, const std::vector<Slice>& slices,
                           const MovesAsked& asked);

// What /upgrade says of a move, without the causes, which take longer to find than the verdict.
struct MoveVerdict {
  Verdict verdict = Verdict::unknown;
  std::optional<double> ratio;
  VerdictCounts counts{};
  std::ptrdiff_t wrong_in_both = 0;
};

// Neighbouring moves share a side, so it keeps the runs that its last move loaded.
class MoveJudge {
 public:
  MoveJudge(Db& db, const Archive& archive) : db_(&db), archive_(&archive) {}
  MoveVerdict operator()(const Move& move);

 private:
  Db* db_;
  const Archive* archive_;
  std::map<const RunHead*, Results> loaded_;
};

}  // namespace blaswatch
