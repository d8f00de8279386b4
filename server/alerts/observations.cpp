#include "server/alerts/observations.h"

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/compare.h"
#include "analysis/report_verdict.h"
#include "analysis/summary.h"
#include "core/text.h"
#include "server/store/names.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

// Saved histories hold these, and std::hash differs from one build to another.
std::uint32_t number_for(std::string_view text) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
}

change::RunFacts facts_of(const Part& part, Metric metric) {
  const bool follows_host = metric != Metric::time;
  const std::string& library = part.blas_version.empty() ? part.cuda_version : part.blas_version;
  const auto day = std::chrono::floor<std::chrono::days>(part.date).time_since_epoch().count();
  return {.id = static_cast<change::RunId>(part.run),
          .day = static_cast<std::int32_t>(day),
          .card = number_for(card_of(part)),
          .release = number_for(follows_host ? library + ' ' + part.driver_version : library),
          .remeasures = part.is_remeasurement,
          .follows_host = follows_host};
}

change::Outcome outcome_of(std::optional<Failure::Kind> failure) {
  if (!failure) {
    return change::Outcome::timed;
  }
  if (!is_fault({.kind = *failure})) {
    return change::Outcome::declined;
  }
  return failure == Failure::Kind::wrong ? change::Outcome::wrong : change::Outcome::failed;
}

}  // namespace

const std::string& card_of(const Part& part) {
  return part.gpu_id.empty() ? part.host_name : part.gpu_id;
}

HistoryFeeder::HistoryFeeder(Db& db) : db_(&db), thresholds_(db) {
  for (const auto [id, name] :
       db.rows<Id, std::string_view>("SELECT id, name FROM cases WHERE instr(name, '/alias:')")) {
    if (is_in_place(name)) {
      in_place_.insert(id);
    }
  }
}

void HistoryFeeder::add(std::span<const Part> parts, Histories& histories) {
  using Observations = std::array<std::vector<change::Observation>, kMetrics.size()>;
  std::map<Id, Observations> by_part;
  for (const Point& point : points_of(*db_, parts)) {
    if (in_place_.contains(point.case_id) || (!point.failure && !point.summary)) {
      continue;
    }
    Observations& seen = by_part[point.part->id];
    const Summary summary = point.summary.value_or(Summary());
    const double threshold = threshold_of(point.case_id);
    seen[0].push_back({.series = point.case_id,
                       .outcome = outcome_of(point.failure),
                       .log_time = point.failure ? 0 : std::log(summary.time_us),
                       .error = summary.noise.value_or(0) / std::sqrt(std::max(summary.rounds, 1)),
                       .kernels = kernels_of_label(point.label),
                       .threshold = threshold});
    // Fresh rounds have the same host, as busy as it was, and so confirm nothing of it.
    for (const Metric metric : {Metric::host_time, Metric::first_call}) {
      const auto time_us = point.time_of(metric);
      if (time_us && !point.failure && !point.part->is_remeasurement) {
        seen.at(static_cast<size_t>(metric))
            .push_back({.series = point.case_id,
                        .log_time = std::log(*time_us),
                        .threshold = threshold_in(metric, threshold),
                        .floor = rules_of(metric).floor_us});
      }
    }
  }
  for (const Part& part : parts) {
    for (const Metric metric : kMetrics) {
      if (const auto& seen = by_part[part.id].at(static_cast<size_t>(metric)); !seen.empty()) {
        histories[metric].add(facts_of(part, metric), seen);
      }
    }
  }
}

double HistoryFeeder::threshold_of(Id case_id) {
  if (thresholds_.rules().empty()) {
    return kDefaultThreshold;
  }
  const auto [entry, is_new] = by_case_.try_emplace(case_id);
  if (is_new) {
    entry->second = thresholds_.of_case(*db_, case_id);
  }
  return entry->second;
}

// A sum, since launches that overlap are listed in any order. Other labels count for nothing.
std::uint32_t HistoryFeeder::kernels_of_label(Id label) {
  const auto [entry, is_new] = by_label_.try_emplace(label);
  if (is_new) {
    const std::string text = label_text(*db_, label);
    for (const std::string_view launch : split(text, ';')) {
      entry->second += launch.ends_with(">>>") ? number_for(launch) : 0;
    }
  }
  return entry->second;
}

}  // namespace blaswatch
