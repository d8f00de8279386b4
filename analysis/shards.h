#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/report.h"

// Which of a run's shards have come.
namespace blaswatch {

namespace key {
inline constexpr const char* kShardPart = "shard_part";  // "2/4", of a shard split over cards
}  // namespace key

// A part of a run, as a shard or a card's share of one.
struct Piece {
  std::int64_t handle = 0;  // the caller's own
  Time date;
  std::string shard;       // "2/8"
  std::string shard_part;  // "1/4", or empty
  size_t cases = 0;
  bool is_interrupted = false;
};

Piece piece_of(const Report& report);  // without its handle and date

// Whether `all` hold every card's share of the try that `piece` is of, none of them interrupted.
bool is_of_whole_try(const Piece& piece, std::span<const Piece> all);

// Whether both tries split their shard over as many cards, and so into the same cases.
bool is_split_alike(const Piece& one, const Piece& other);

struct Shards {
  int count = 0;             // 0 for a run that does not come in shards
  std::vector<int> missing;  // each I of I/N that has not arrived whole

  [[nodiscard]] std::string missing_text() const;  // "3, 5 of 8", or empty
};

Shards shards_of(std::vector<Piece> pieces);
std::string missing_shards_of(std::span<const Report> parts);  // as missing_text()

}  // namespace blaswatch
