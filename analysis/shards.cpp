#include "analysis/shards.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "analysis/wording.h"
#include "core/text.h"

namespace blaswatch {
namespace {

constexpr int kMostShards = 10'000;

struct Fraction {
  int index = -1;
  int count = 0;
};

Fraction fraction_of(std::string_view text) {
  const auto numbers = split(text, '/');
  if (numbers.size() != 2) {
    return {};
  }
  return {.index = to_number<int>(trim(numbers[0])).value_or(-1),
          .count = std::clamp(to_number<int>(trim(numbers[1])).value_or(0), 0, kMostShards)};
}

}  // namespace

Piece piece_of(const Report& report) {
  return {.shard = std::string(value_of(report.context, key::kShard)),
          .shard_part = std::string(value_of(report.context, key::kShardPart)),
          .cases = report.results.size(),
          .is_interrupted = value_of(report.context, key::kInterrupted) == "true"};
}

bool is_split_alike(const Piece& one, const Piece& other) {
  return fraction_of(one.shard_part).count == fraction_of(other.shard_part).count;
}

bool is_of_whole_try(const Piece& piece, std::span<const Piece> all) {
  std::set<std::string_view> shares;
  for (const Piece& other : all) {
    if (other.shard == piece.shard && is_split_alike(other, piece)) {
      if (other.is_interrupted) {
        return false;
      }
      shares.insert(other.shard_part);
    }
  }
  return std::ssize(shares) >= fraction_of(piece.shard_part).count;
}

std::string Shards::missing_text() const {
  return missing.empty() ? "" : fmt::format("{} of {}", list_some(missing), count);
}

Shards shards_of(std::vector<Piece> pieces) {
  Shards shards;
  std::map<int, std::vector<Piece>> by_index;
  for (Piece& piece : pieces) {
    const Fraction shard = fraction_of(piece.shard);
    shards.count = std::max(shards.count, shard.count);
    by_index[shard.index].push_back(std::move(piece));
  }
  const int first = by_index.contains(0) ? 0 : 1;  // Kubernetes counts from 0
  for (int index = first; index < first + shards.count; ++index) {
    const std::vector<Piece>& tries = by_index[index];
    if (std::ranges::none_of(tries, [&](const Piece& p) { return is_of_whole_try(p, tries); })) {
      shards.missing.push_back(index);
    }
  }
  return shards;
}

std::string missing_shards_of(std::span<const Report> parts) {
  std::vector<Piece> pieces;
  std::ranges::transform(parts, std::back_inserter(pieces), piece_of);
  return shards_of(std::move(pieces)).missing_text();
}

}  // namespace blaswatch
