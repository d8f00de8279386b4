#include "server/views/moves.h"

#include <algorithm>
#include <utility>

#include "analysis/judgement.h"
#include "analysis/run_choice.h"
#include "server/routes/routes.h"
#include "server/views/boards.h"

namespace blaswatch {
namespace {

void add_moves(std::vector<Move>& moves, const Board& board, const MovesAsked& asked) {
  const bool has_base = std::ranges::count(board.releases, asked.against, &LibraryRelease::id) > 0;
  const auto is_shown = [&](const Slice* slice) {
    return std::cmp_less_equal(
        std::distance(board.releases.find(slice->release), board.releases.end()), asked.newest);
  };
  for (const auto& [gpu, slices] : board.gpus) {
    const auto chosen =
        std::ranges::find(slices, asked.against, [](const Slice* it) { return it->release.id(); });
    const Slice* base = chosen != slices.end() ? *chosen : nullptr;
    for (const Slice* next : slices) {
      if (base != nullptr && base != next && base->release.number && is_shown(next)) {
        moves.push_back({.base = base, .next = next});
      }
      base = has_base ? base : next;
    }
  }
}

bool is_wrong(const Sighting& seen) {
  return seen.result != nullptr && seen.result->failure &&
         seen.result->failure->kind == Failure::Kind::wrong;
}

}  // namespace

std::vector<Move> moves_in(const Archive& archive, const std::vector<Slice>& slices,
                           const MovesAsked& asked) {
  std::vector<Move> moves;
  for (const Board& board : boards_of(archive, slices)) {
    add_moves(moves, board, asked);
  }
  return moves;
}

MoveVerdict MoveJudge::operator()(const Move& move) {
  if (!share_a_timer(move.base->runs, move.next->runs)) {
    return {};
  }
  const auto before = std::exchange(loaded_, {});
  const Archive remembering{.load = [&](const RunHead& run) {
    return loaded_[&run] = before.contains(&run) ? before.at(&run) : archive_->load(run);
  }};
  const Pairing pairing = pair_cases(remembering, move.base->runs, move.next->runs);
  const Judgement judgement = judge_pairing(pairing, options_of(*db_, {}));
  return {.verdict = judgement.verdict,
          .ratio = judgement.ratio,
          .counts = judgement.counts,
          .wrong_in_both = std::ranges::count_if(judgement.cases, [](const JudgedCase& judged) {
            return is_wrong(judged.pair.base) && is_wrong(judged.pair.next);
          })};
}

}  // namespace blaswatch
