#include "server/store/runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "server/store/names.h"
#include "server/store/packing.h"

namespace blaswatch {
namespace {

// `source` is SQL that names `runs` and `parts`, and `rest` what follows the joins.
template <typename... Values>
std::vector<Part> select_parts(Db& db, std::string_view source, std::string_view rest,
                               const Values&... values) {
  using Text = std::string;
  const std::string sql = fmt::format(
      "SELECT parts.id, runs.id, runs.stream, block, runs.date, extends_track, remeasurement,"
      " excluded NOT NULL, blas_version, cuda_version, driver_version, gpu_id, host_name, cases,"
      " failures FROM {} CROSS JOIN setups ON setups.id = parts.setup {}",
      source, rest);
  std::vector<Part> parts;
  for (auto row :
       db.rows<Id, Id, Id, Id, Time, bool, bool, bool, Text, Text, Text, Text, Text, int, int>(
           sql, values...)) {
    parts.push_back(std::apply([](auto&... field) { return Part{std::move(field)...}; }, row));
  }
  return parts;
}

template <typename... Values>
std::vector<Stream> select_streams(Db& db, std::string_view condition, const Values&... values) {
  using Text = std::string;
  std::vector<Stream> streams;
  for (auto row : db.rows<Id, Text, Text, Text, Text, Text>(
           fmt::format("SELECT id, library, gpu, timer, track, program FROM streams WHERE {}"
                       " ORDER BY gpu, library, timer, track, program",
                       condition),
           values...)) {
    streams.push_back(std::make_from_tuple<Stream>(std::move(row)));
  }
  return streams;
}

}  // namespace

std::vector<Stream> streams_of(Db& db) {
  return select_streams(db, "EXISTS (SELECT 1 FROM runs WHERE stream = streams.id)");
}

Stream stream_of(Db& db, Id id) { return select_streams(db, "id = ?", id).at(0); }

std::vector<Part> parts_of_run(Db& db, Id run) {
  return select_parts(db, "runs CROSS JOIN parts ON parts.run = runs.id",
                      "WHERE runs.id = ? ORDER BY parts.id", run);
}

Part part_of(Db& db, Id id) {
  return select_parts(db, "parts CROSS JOIN runs ON runs.id = parts.run", "WHERE parts.id = ?", id)
      .at(0);
}

std::optional<std::string> exclusion_of(Db& db, Id run) {
  return db.value<std::string>("SELECT excluded FROM runs WHERE id = ? AND excluded NOT NULL", run);
}

std::vector<Piece> pieces_of(Db& db, Id run) {
  std::vector<Piece> pieces;
  for (auto row : db.rows<Id, Time, std::string, std::string, size_t, bool>(
           "SELECT id, date, shard, shard_part, cases, interrupted FROM parts"
           " WHERE run = ? AND shard != ''",
           run)) {
    pieces.push_back(std::make_from_tuple<Piece>(std::move(row)));
  }
  return pieces;
}

std::vector<Part> parts_of_stream(Db& db, Id stream, const Stretch& stretch) {
  auto parts = select_parts(
      db,
      "(SELECT * FROM runs WHERE stream = ? AND date BETWEEN ? AND ? AND excluded IS NULL"
      " AND extends_track >= ? ORDER BY date DESC, id DESC LIMIT ?) AS runs"
      " CROSS JOIN parts ON parts.run = runs.id",
      "", stream, stretch.since, stretch.until, stretch.track_only, stretch.newest);
  std::ranges::sort(parts, {}, [](const Part& p) { return std::tuple(p.date, p.run, p.id); });
  return parts;
}

std::vector<Part> parts_tagged(Db& db, std::string_view key, std::string_view value) {
  return select_parts(
      db, "tags CROSS JOIN parts ON parts.id = tags.part CROSS JOIN runs ON runs.id = parts.run",
      "WHERE key = ? AND value = ? ORDER BY parts.id", key, value);
}

Context context_of_part(Db& db, Id part) {
  const auto text = db.value<std::string>("SELECT context FROM contexts WHERE part = ?", part);
  return nlohmann::json::parse(text.value_or("{}")).get<Context>();
}

std::vector<Result> results_of_part(Db& db, Id part) {
  const auto packed = db.value<std::string>("SELECT packed FROM results WHERE part = ?", part);
  return unpack_results(packed.value_or(""), [&](Result& result, ResultIds ids) {
    result.name = case_name(db, ids.name);
    result.label = label_text(db, ids.label);
  });
}

Report report_of_part(Db& db, Id part) {
  return {.context = context_of_part(db, part), .results = results_of_part(db, part)};
}

Context context_of_run(Db& db, Id run) {
  std::optional<Context> shared;
  for (const auto [part] : db.rows<Id>("SELECT id FROM parts WHERE run = ? ORDER BY date", run)) {
    const Context context = context_of_part(db, part);
    if (!shared) {
      shared = context;
    }
    std::erase_if(*shared, [&](const auto& entry) {
      return entry.first != key::kDate && value_of(context, entry.first) != entry.second;
    });
  }
  return shared.value_or(Context());
}

Report report_of_run(Db& db, Id run) {
  Report report{.context = context_of_run(db, run)};
  std::unordered_set<std::string> names;
  for (const auto [part] : db.rows<Id>("SELECT id FROM parts WHERE run = ? ORDER BY shard", run)) {
    for (Result& result : results_of_part(db, part)) {
      if (names.insert(result.name).second) {
        report.results.push_back(std::move(result));
      }
    }
  }
  return report;
}

}  // namespace blaswatch
