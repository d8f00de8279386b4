#include "server/store/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/release.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

constexpr std::string_view kOwnSetup = "s.id = own.id";

}  // namespace

FailureEvidence::FailureEvidence(Db& db, RunHeads heads) : db_(&db) {
  std::ranges::sort(heads, is_newer);
  std::map<std::array<std::string_view, 5>, size_t> places;
  std::set<Id> setups;
  for (const RunHead* head : heads) {
    const Context& context = head->context;
    const auto version = value_of(context, key::kBlasVersion);
    const auto [place, is_new] = places.try_emplace(
        {version, version.empty() ? value_of(context, key::kCudaVersion) : "",
         value_of(context, key::kDriverVersion), value_of(context, key::kGpu), card_of(context)},
        sites_.size());
    if (is_new) {
      sites_.push_back({.release = library_label(context)});
    }
    // A session's first library may be there twice: as its setup's newest part, and as a partner.
    if (setups
            .insert(db.value<Id>("SELECT setup FROM parts WHERE id = ?", head->handle).value_or(0))
            .second) {
      sites_[place->second].setups.push_back({.head = head});
    }
  }
}

// `condition` finds a setup `s` from that of the head, `own`.
std::vector<FailureEvidence::RecentPart> FailureEvidence::parts_where(std::string_view condition,
                                                                      Id head,
                                                                      std::string_view order,
                                                                      size_t most) {
  std::vector<RecentPart> parts;
  for (const auto& row : db_->rows<Id, Id, Id, Time, int>(
           fmt::format("SELECT parts.id, run, block, parts.date, failures FROM parts"
                       " CROSS JOIN runs ON runs.id = run WHERE excluded IS NULL AND setup ="
                       " (SELECT s.id FROM parts AS head CROSS JOIN setups AS own"
                       " ON own.id = head.setup CROSS JOIN setups AS s ON {0} WHERE head.id = ?)"
                       " ORDER BY parts.date {1}, parts.id {1} LIMIT ?",
                       condition, order),
           head, most)) {
    parts.push_back(std::make_from_tuple<RecentPart>(row));
  }
  return parts;
}

const std::vector<FailureEvidence::RecentPart>& FailureEvidence::parts_of(Setup& setup) {
  if (!setup.parts) {
    setup.parts = parts_where(kOwnSetup, setup.head->handle, "DESC", kRunsOfPlace);
  }
  return *setup.parts;
}

const FailureEvidence::RecentPart& FailureEvidence::first_part_of(Setup& setup) {
  if (!setup.first) {
    setup.first = parts_where(kOwnSetup, setup.head->handle, "ASC", 1).at(0);
  }
  return *setup.first;
}

const std::vector<FailureEvidence::RecentPart>& FailureEvidence::remeasurements_of(Site& site) {
  if (!site.remeasurements) {
    site.remeasurements = parts_where(
        "(s.stream, s.remeasurement, s.blas_version, s.cuda_version, s.driver_version, s.card) ="
        " (own.stream, 1, own.blas_version, own.cuda_version, own.driver_version, own.card)",
        site.setups.front().head->handle, "DESC", kRunsOfPlace);
  }
  return *site.remeasurements;
}

const FailureEvidence::Failures& FailureEvidence::failures_of(const RecentPart& part) {
  const auto [entry, is_new] = failures_.try_emplace(part.failures > 0 ? part.id : 0);
  if (is_new && part.failures > 0) {
    for (const auto [case_id, kind] : db_->rows<Id, Failure::Kind>(
             "SELECT case_id, failure FROM points WHERE part = ? AND failure IS NOT NULL",
             part.id)) {
      entry->second.emplace(case_id, kind);
    }
  }
  return entry->second;
}

std::set<Id> FailureEvidence::failed_cases() {
  std::set<Id> cases;
  const auto add = [&](const std::vector<RecentPart>& parts) {
    for (const RecentPart& part : parts) {
      for (const auto& failure : failures_of(part)) {
        cases.insert(failure.first);
      }
    }
  };
  for (Site& site : sites_) {
    add(remeasurements_of(site));
    for (Setup& setup : site.setups) {
      add(parts_of(setup));
    }
  }
  return cases;
}

std::set<Id> FailureEvidence::all_cases() {
  std::set<Id> cases;
  std::set<std::uint64_t> seen;
  for (Site& site : sites_) {
    for (Setup& setup : site.setups) {
      if (!seen.insert(setup.head->case_set).second) {
        continue;
      }
      const RecentPart& part = parts_of(setup).at(0);
      for (const auto [id] : db_->rows<Id>(
               "SELECT case_id FROM points WHERE block = ? AND part = ?", part.block, part.id)) {
        cases.insert(id);
      }
    }
  }
  return cases;
}

std::vector<Place> FailureEvidence::places_of(Id case_id) {
  std::unordered_map<std::uint64_t, bool> is_in_set;
  const auto holds_case = [&](Setup& setup) {
    const auto [entry, is_new] = is_in_set.try_emplace(setup.head->case_set);
    if (is_new) {
      const RecentPart& part = parts_of(setup).at(0);
      entry->second = has_point(*db_, part.block, case_id, part.id);
    }
    return entry->second;
  };
  std::vector<Place> places;
  for (Site& site : sites_) {
    std::vector<Attempt> attempts;
    const auto add = [&](const RecentPart& part) {
      const Failures& failures = failures_of(part);
      const auto found = failures.find(case_id);
      attempts.push_back(
          {.run = part.run,
           .date = part.date,
           .failure = found == failures.end() ? std::nullopt : std::optional(found->second),
           .handle = part.id});
    };
    const RunHead* newest = nullptr;
    for (Setup& setup : site.setups) {
      if (!holds_case(setup)) {
        continue;
      }
      newest = newest == nullptr ? setup.head : newest;
      const std::vector<RecentPart>& parts = parts_of(setup);
      std::ranges::for_each(parts, add);
      // Where it has failed for long, the first run shows whether it ever worked.
      if (parts.size() == kRunsOfPlace && attempts.back().failure &&
          first_part_of(setup).id != parts.back().id) {
        add(first_part_of(setup));
      }
    }
    if (newest == nullptr) {
      continue;
    }
    for (const RecentPart& part : remeasurements_of(site)) {
      if (has_point(*db_, part.block, case_id, part.id)) {
        add(part);
      }
    }
    places.push_back(place_of(newest->context, site.release, std::move(attempts)));
  }
  return places;
}

std::string FailureEvidence::failure_at(const Place& place, Id case_id) {
  if (!place.evidence.failure) {
    return {};
  }
  const std::array parts{part_of(*db_, place.evidence.handle)};
  return details_of(points_of_case(*db_, parts, case_id).at(0))
      .failure.value_or(Failure())
      .message();
}

}  // namespace blaswatch
