#include "server/alerts/explainer.h"

#include <algorithm>
#include <ranges>

#include "analysis/command.h"
#include "analysis/summary.h"
#include "analysis/sustained.h"
#include "core/date.h"
#include "core/kernel_resources.h"
#include "core/report_limits.h"
#include "server/alerts/observations.h"
#include "server/store/names.h"
#include "server/store/packing.h"
#include "server/store/points.h"

namespace blaswatch {
namespace {

// Two of the largest runs, whose shards the cases visit in no order.
constexpr size_t kMostResultsKept = 2 * kMostCasesInReport;
// How far from a change to look for runs on one card.
constexpr std::chrono::days kAround(30);

// Pushed, a run of the old release would pass for a rollback and close the alert.
std::string flags_to_measure_again(const Context& base, const Context& next) {
  const std::string flags = library_flags(base, next);
  return flags == library_flags(next, next) ? flags : flags + " --server ''";
}

bool has_same_software(const Part& one, const Part& other) {
  return one.blas_version == other.blas_version && one.driver_version == other.driver_version;
}

// Only a case under sustained load is explained by more than its time, its clock and the resources
// in its first round.
Result in_brief(Result result) {
  if (const auto summary = summarize(result); summary && !sustained_of(result)) {
    Round round{.time_us = summary->time_us, .counters = std::move(result.rounds[0].counters)};
    std::erase_if(round.counters,
                  [](const auto& counter) { return !is_resource_counter(counter.first); });
    round.counters[counter::kSmMhz] = summary->sm_mhz.value_or(0);
    result.rounds = std::vector<Round>{std::move(round)};
  }
  return result;
}

}  // namespace

ExplainedChange Explainer::explain_change(Id case_id, const change::Change& change) {
  const std::optional<Part> bad = part_with(change.onset.first_bad, case_id);
  const std::optional<Part> good = part_with(change.onset.last_good, case_id);
  // A run that lay too far back to be judged again may have been deleted since.
  const Part first_bad = bad.value_or(Part{.date = current_time()});

  const auto [from, to] = good && bad && change.confirmed && is_slowdown(change.kind)
                              ? on_one_card(*good, *bad, case_id)
                              : std::pair(good.value_or(first_bad), first_bad);
  const Result base = result_of(from, case_id);
  const Result next = result_of(to, case_id);
  Explanation explanation = explain(context_of(from), base, context_of(to), next);
  if (metric_ != Metric::time) {
    explanation.group = name_of(metric_);
  }
  if (!good) {
    explanation.detail = "no earlier run shows it working";
  }
  return {.explanation = std::move(explanation),
          .failure = next.failure ? next.failure->message() : "",
          .onset = add_onset(good, first_bad),
          .date = first_bad.date};
}

// The judge has allowed for the cards, so a change of card is no cause if one card shows it too.
std::pair<Part, Part> Explainer::on_one_card(const Part& good, const Part& bad, Id case_id) {
  if (card_of(good) == card_of(bad)) {
    return {good, bad};
  }
  const auto [entry, is_new] = around_.try_emplace({good.id, bad.id});
  if (is_new) {
    entry->second =
        parts_of_stream(*db_, stream_, {.since = good.date - kAround, .until = bad.date + kAround});
  }
  for (const Part& after : entry->second) {
    if (after.date < bad.date || !has_same_software(after, bad)) {
      continue;
    }
    for (const Part& before : entry->second | std::views::reverse) {
      if (before.date <= good.date && before.run != after.run &&
          card_of(before) == card_of(after) && has_same_software(before, good) &&
          has_case(before, case_id) && has_case(after, case_id)) {
        return {before, after};
      }
    }
  }
  return {good, bad};
}

Id Explainer::add_onset(const std::optional<Part>& good, const Part& bad) {
  const Id good_part = good ? good->id : 0;
  if (const auto known = db_->value<Id>(
          "SELECT id FROM alert_onsets WHERE good_part = ? AND bad_part = ?", good_part, bad.id)) {
    return *known;
  }
  const Context& next = context_of(bad);
  const Context& base = good ? context_of(*good) : next;
  const Id onset = db_->insert("INSERT INTO alert_onsets VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                               good_part, bad.id, good ? std::optional(good->run) : std::nullopt,
                               good ? std::optional(good->date) : std::nullopt, bad.date,
                               flags_to_measure_again(base, next));
  for (const ContextChange& change : context_changes(base, next)) {
    db_->execute("INSERT INTO alert_changes VALUES (NULL, ?, ?, ?, ?)", onset, change.key,
                 change.base, change.next);
  }
  return onset;
}

const Context& Explainer::context_of(const Part& part) {
  const auto [entry, is_new] = contexts_.try_emplace(part.id);
  if (is_new) {
    entry->second = context_of_part(*db_, part.id);
  }
  return entry->second;
}

const std::unordered_map<Id, Explainer::Kept>& Explainer::results_of(const Part& part) {
  if (!results_.contains(part.id) && results_kept_ > kMostResultsKept) {
    results_.clear();
    results_kept_ = 0;
  }
  const auto [entry, is_new] = results_.try_emplace(part.id);
  if (is_new && part.id != 0) {
    std::vector<ResultIds> ids;
    auto results = unpack_results(
        db_->value<std::string>("SELECT packed FROM results WHERE part = ?", part.id).value_or(""),
        [&](Result& /*result*/, ResultIds own) { ids.push_back(own); });
    for (size_t i = 0; i < results.size(); ++i) {
      entry->second[ids[i].name] = {.label = ids[i].label,
                                    .result = in_brief(std::move(results[i]))};
    }
    results_kept_ += results.size();
  }
  return entry->second;
}

Result Explainer::result_of(const Part& part, Id case_id) {
  Result result{.name = case_name(*db_, case_id)};
  // Neither kernels nor the GPU's clock explain the host's work.
  if (metric_ != Metric::time) {
    return result;
  }
  const auto& results = results_of(part);
  if (const auto found = results.find(case_id); found != results.end()) {
    result.rounds = found->second.result.rounds;
    result.failure = found->second.result.failure;
    result.label = label_text(*db_, found->second.label);
  }
  return result;
}

bool Explainer::has_case(const Part& part, Id case_id) {
  return has_point(*db_, part.block, case_id, part.id);
}

std::optional<Part> Explainer::part_with(Id run, Id case_id) {
  const auto [entry, is_new] = parts_.try_emplace(run);
  if (is_new) {
    entry->second = parts_of_run(*db_, run);
  }
  const std::vector<Point> points = points_of_case(*db_, entry->second, case_id);
  return points.empty() ? std::nullopt : std::optional(*points.front().part);
}

}  // namespace blaswatch
