#include "server/store/choosable.h"

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/text.h"
#include "server/store/runs.h"
#include "server/store/setups.h"

namespace blaswatch {
namespace {

using std::chrono::days;

constexpr int kPassingCardsKept = 4;
constexpr days kRecent(30);
constexpr std::chrono::hours kSameNight(12);

struct Newest {
  Id part;
  Id run;
  bool is_shard;
  Time date;
  std::string card;
  std::string measured;  // all of its setup but the card
  bool is_later_library;
};

// Newest first.
std::vector<Newest> newest_of_each_setup(Db& db, Id stream) {
  std::vector<Newest> all;
  for (const auto& row : db.rows<Id, Id, bool, Time, std::string, std::string, bool>(
           "SELECT newest.id, newest.run, newest.shard != '', newest.date, card,"
           " json_array(blas_version, cuda_version, driver_version, session_index, case_set),"
           " session_index NOT IN ('', '0')"
           " FROM setups CROSS JOIN parts AS newest ON newest.id = ("
           "  SELECT parts.id FROM parts CROSS JOIN runs ON runs.id = run WHERE setup = setups.id"
           "  AND excluded IS NULL ORDER BY parts.date DESC, parts.id DESC)"
           " WHERE remeasurement = 0 AND stream = ? ORDER BY newest.date DESC, newest.id DESC",
           stream)) {
    all.push_back(std::make_from_tuple<Newest>(row));
  }
  return all;
}

// A run that lacks a shard is never safe, so it gives way to a later one that is whole.
void drop_outdated_shards(Db& db, std::vector<Newest>& all) {
  std::map<Id, bool> is_whole;
  std::set<std::string> measured_whole;
  std::erase_if(all, [&](const Newest& newest) {
    const auto [run, is_new] = is_whole.try_emplace(newest.run, true);
    if (is_new && newest.is_shard) {
      run->second = shards_of(pieces_of(db, newest.run)).missing.empty();
    }
    if (run->second) {
      measured_whole.insert(newest.measured);
    }
    return !run->second && measured_whole.contains(newest.measured);
  });
}

template <typename... Values>
void add_parts(std::set<Id>& parts, Db& db, std::string_view sql, const Values&... values) {
  for (const auto [part] : db.rows<Id>(sql, values...)) {
    parts.insert(part);
  }
}

bool has_tags(Db& db, Id part, Time date, Id setup, std::span<const Selector::Term> tags) {
  return std::ranges::all_of(tags, [&](const Selector::Term& tag) {
    return db.value<int>(
               "SELECT 1 FROM tags WHERE (key, value, setup, date, part) = (?, ?, ?, ?, ?)",
               tag_of(tag), tag.value, setup, date, part) == 1;
  });
}

// The setup's newest part that has all these tags.
std::optional<Id> newest_tagged(Db& db, Id setup, std::span<const Selector::Term> tags) {
  for (const auto [part, date] : db.rows<Id, Time>(
           "SELECT part, tags.date FROM tags CROSS JOIN setups ON setups.id = tags.setup"
           " CROSS JOIN parts ON parts.id = part CROSS JOIN runs ON runs.id = run"
           " WHERE key = ? AND value = ? AND tags.setup = ? AND excluded IS NULL"
           " AND remeasurement = 0 ORDER BY tags.date DESC, part DESC",
           tag_of(tags.front()), tags.front().value, setup)) {
    if (has_tags(db, part, date, setup, tags.subspan(1))) {
      return part;
    }
  }
  return std::nullopt;
}

}  // namespace

std::set<Id> choosable_parts(Db& db, Id stream) {
  std::vector<Newest> all = newest_of_each_setup(db, stream);
  drop_outdated_shards(db, all);
  std::map<std::string_view, std::pair<Time, Time>> last_and_first;
  for (const Newest& newest : all) {
    last_and_first.try_emplace(newest.card, newest.date, newest.date).first->second.second =
        newest.date;
  }
  std::set<Id> parts;
  std::map<std::string_view, int> cards;
  for (const Newest& newest : all) {
    const auto [last, first] = last_and_first.at(newest.card);
    const bool is_passing = last - first < kSameNight && newest.date < all.front().date - kRecent;
    if (++cards[newest.measured] > kPassingCardsKept && is_passing) {
      continue;
    }
    parts.insert(newest.part);
    if (newest.is_later_library) {  // it needs the first, which newer nights may have succeeded
      add_parts(parts, db,
                "SELECT part FROM tags CROSS JOIN parts ON parts.id = part CROSS JOIN runs ON"
                " runs.id = run WHERE key = ?1 AND stream = ?2 AND excluded IS NULL AND value ="
                " (SELECT json_extract(context, '$.' || ?1) FROM contexts WHERE part = ?3)",
                key::kSessionId, stream, newest.part);
    }
  }
  return parts;
}

std::set<Id> parts_named_by(Db& db, const Selector& selector) {
  std::set<Id> parts;
  std::vector<Selector::Term> tags;
  std::vector<Id> setups;  // of the tag that the fewest have, which comes first
  for (const Selector::Term& term : selector.terms) {
    if (term.key == "id") {
      add_parts(parts, db, "SELECT id FROM parts WHERE run = ?", to_number<Id>(term.value));
    }
    if (!is_setup_key(term.key)) {
      auto own = setups_tagged(db, tag_of(term), term.value);
      tags.push_back(term);
      if (tags.size() == 1 || own.size() < setups.size()) {
        setups = std::move(own);
        std::swap(tags.front(), tags.back());
      }
    }
  }
  for (const Id setup : setups) {
    if (const auto part = newest_tagged(db, setup, tags)) {
      parts.insert(*part);
    }
  }
  for (const Id part : std::set(parts)) {
    add_parts(parts, db,
              "SELECT parts.id FROM parts AS named CROSS JOIN parts ON parts.setup = named.setup"
              " AND (parts.date, parts.id) < (named.date, named.id) CROSS JOIN runs"
              " ON runs.id = parts.run WHERE named.id = ? AND excluded IS NULL"
              " ORDER BY parts.date DESC, parts.id DESC LIMIT 1",
              part);
  }
  return parts;
}

}  // namespace blaswatch
