#include "server/store/points.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <map>
#include <unordered_map>

#include "core/kernel_resources.h"
#include "server/store/names.h"

namespace blaswatch {
namespace {

std::vector<Point> points_between(Db& db, std::span<const Part> parts, Id first_case,
                                  Id last_case) {
  std::unordered_map<Id, const Part*> by_id;
  std::map<Id, std::pair<Id, Id>> blocks;  // the first and last part wanted of each
  size_t results = 0;
  for (const Part& part : parts) {
    results += part.cases;
    by_id.emplace(part.id, &part);
    auto& [first, last] = blocks.try_emplace(part.block, part.id, part.id).first->second;
    first = std::min(first, part.id);
    last = std::max(last, part.id);
  }
  using Maybe = std::optional<double>;
  std::vector<Point> points;
  points.reserve(first_case == last_case ? parts.size() : results);
  for (const auto& [block, between] : blocks) {
    for (const auto [case_id, part, label, failure, rounds, time, noise, host, first_call, gflops,
                     resources, packed] :
         db.rows<Id, Id, Id, std::optional<Failure::Kind>, int, Maybe, Maybe, double, Maybe, Maybe,
                 Id, std::string_view>(
             "SELECT case_id, part, label, failure, rounds, time_us, noise, host_us, first_call_us,"
             " gflops, resources, details FROM points WHERE block = ? AND case_id BETWEEN ? AND ? "
             "AND part BETWEEN ? AND ?",
             block, first_case, last_case, between.first, between.second)) {
      const auto wanted = by_id.find(part);
      if (wanted == by_id.end()) {
        continue;
      }
      Point& point = points.emplace_back(wanted->second, case_id, label, failure);
      point.resources = resources;
      point.details = packed;
      if (time) {
        point.summary = {.time_us = *time,
                         .host_us = host,
                         .rounds = rounds,
                         .noise = noise,
                         .gflops = gflops,
                         .first_call_us = first_call};
      }
    }
  }
  const auto place = [](const Point& p) { return std::pair(p.case_id, p.part); };
  if (!std::ranges::is_sorted(points, {}, place)) {
    std::ranges::sort(points, {}, place);
  }
  return points;
}

std::string pack_one(const Result& result) {
  return pack_results({&result, 1}, std::array{ResultIds()});
}

Result unpack_one(std::string_view packed) {
  return packed.empty() ? Result() : unpack_results(packed, [](Result&, ResultIds) {}).at(0);
}

Id add_resources(Db& db, const Result& result) {
  if (result.rounds.empty()) {
    return 0;
  }
  Round round;
  std::ranges::copy_if(result.rounds.front().counters,
                       std::inserter(round.counters, round.counters.end()),
                       [](const auto& counter) { return is_resource_counter(counter.first); });
  if (round.counters.empty()) {
    return 0;
  }
  const std::string packed = pack_one({.rounds = {std::move(round)}});
  const auto id = db.value<Id>("SELECT id FROM resources WHERE packed = ?", Blob{packed});
  return id ? *id : db.insert("INSERT INTO resources (packed) VALUES (?)", Blob{packed});
}

// Empty for most results.
std::string pack_details(const Result& result) {
  Result details{.failure = result.failure};
  if (std::ranges::any_of(result.rounds, [](const Round& round) {
        return round.counters.contains(counter::kNaiveUs) ||
               round.counters.contains(counter::kRestedUs);
      })) {
    details.rounds = result.rounds;
  }
  for (Round& round : details.rounds) {
    round.host_us = 0;
    std::erase_if(round.counters, [](const auto& counter) {
      return is_resource_counter(counter.first) || counter.first == counter::kGflops;
    });
  }
  return details.failure || !details.rounds.empty() ? pack_one(details) : "";
}

}  // namespace

std::optional<double> Point::time_of(Metric metric) const {
  if (!summary || metric == Metric::first_call) {
    return summary ? summary->first_call_us : std::nullopt;
  }
  const double us = metric == Metric::time ? summary->time_us : summary->host_us;
  return us > 0 ? std::optional(us) : std::nullopt;
}

std::vector<Point> points_of_case(Db& db, std::span<const Part> parts, Id case_id) {
  return points_between(db, parts, case_id, case_id);
}

std::vector<Point> points_of(Db& db, std::span<const Part> parts) {
  return points_between(db, parts, 0, std::numeric_limits<Id>::max());
}

bool has_point(Db& db, Id block, Id case_id, Id part) {
  return db
      .value<bool>("SELECT 1 FROM points WHERE (block, case_id, part) = (?, ?, ?)", block, case_id,
                   part)
      .has_value();
}

Result launches_of(Db& db, const Point& point) {
  Result result =
      unpack_one(db.value<std::string>("SELECT packed FROM resources WHERE id = ?", point.resources)
                     .value_or(""));
  result.label = label_text(db, point.label);
  return result;
}

Result details_of(const Point& point) { return unpack_one(point.details); }

void add_points(Db& db, Id block, Id part, std::span<const Result> results,
                std::span<const ResultIds> ids) {
  for (size_t i = 0; i < results.size(); ++i) {
    const Result& result = results[i];
    const auto timed = summarize(result);
    const Summary summary = timed.value_or(Summary());
    const std::string details = pack_details(result);
    db.execute("INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", block,
               ids[i].name, part, ids[i].label,
               result.failure ? std::optional(result.failure->kind) : std::nullopt, summary.rounds,
               timed ? std::optional(summary.time_us) : std::nullopt, summary.noise,
               summary.host_us, summary.first_call_us, summary.gflops, add_resources(db, result),
               details.empty() ? std::nullopt : std::optional(Blob{details}));
  }
}

}  // namespace blaswatch
