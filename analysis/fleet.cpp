#include "analysis/fleet.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "analysis/report_verdict.h"
#include "analysis/timing.h"
#include "analysis/wording.h"
#include "core/averages.h"
#include "core/date.h"

namespace blaswatch {
namespace {

constexpr size_t kFewestTellingCases = 20;  // a smaller run judges a card only for want of another
constexpr double kDeviationsForSlower = 3;
// Sound cards differ by over 5% in one case of a hundred, so a few slower cases name no card.
constexpr double kShareOfSlowCard = 0.1;

// Each card's newest run of the same cases, under one library and timer. Newest first.
using Heat = RunHeads;

std::vector<Heat> heats_of(const RunHeads& newest_first) {
  using Conditions =
      std::tuple<std::uint64_t, std::string_view, std::string_view, std::string_view>;
  std::map<Conditions, std::map<std::string_view, const RunHead*>> entrants;
  for (const RunHead* run : newest_first) {
    const Context& context = run->context;
    entrants[{run->case_set, value_of(context, key::kTimer), value_of(context, key::kBlasLibrary),
              value_of(context, key::kBlasVersion)}]
        .try_emplace(card_of(context), run);
  }
  std::vector<Heat> heats;
  for (const auto& [conditions, cards] : entrants) {
    if (cards.size() > 1) {
      Heat& heat = heats.emplace_back();
      for (const auto& [card, run] : cards) {
        heat.push_back(run);
      }
      std::ranges::sort(heat, is_newer);
    }
  }
  std::ranges::sort(heats, std::greater(), [](const Heat& heat) {
    return std::tuple(heat[0]->cases >= kFewestTellingCases, heat[0]->date, heat[0]->handle);
  });
  return heats;
}

// One card's result of a case. It has no time if it failed.
struct Entry {
  size_t card;
  double time_us;
  double error;
};

struct Score {
  std::vector<double> ratios;
  std::vector<std::pair<double, std::string>> slower;
  std::vector<std::string> failing;
};

// Holds each entry against the median of the other cards that work.
void score_case(const std::string& name, std::vector<Entry>& entries, double threshold,
                std::vector<Score>& scores) {
  std::ranges::sort(entries, {}, &Entry::time_us);
  const auto failed = static_cast<size_t>(std::ranges::count(entries, 0.0, &Entry::time_us));
  const size_t working = entries.size() - failed;
  for (size_t rank = 0; rank < entries.size(); ++rank) {
    const Entry& own = entries[rank];
    Score& score = scores[own.card];
    if (rank < failed && working >= failed) {
      score.failing.push_back(name);
    } else if (rank >= failed && working > 1) {
      const auto other = [&](size_t place) -> const Entry& {
        return entries[failed + place + (failed + place >= rank ? 1 : 0)];
      };
      const Entry& low = other((working - 2) / 2);
      const double ratio = 2 * own.time_us / (low.time_us + other((working - 1) / 2).time_us);
      score.ratios.push_back(ratio);
      if (ratio > 1 + threshold &&
          std::log(ratio) > kDeviationsForSlower * std::hypot(own.error, low.error, kCardNoise)) {
        score.slower.emplace_back(ratio, name);
      }
    }
  }
}

std::vector<Score> score_heat(const Archive& archive, const Heat& heat, double threshold) {
  std::unordered_map<std::string, std::vector<Entry>> cases;
  for (size_t card = 0; card < heat.size(); ++card) {
    const Results results = archive.load(*heat[card]);
    for (const Result& result : *results) {
      if (is_in_place(result.name)) {
        continue;
      }
      if (result.failure) {
        cases[result.name].push_back({.card = card, .time_us = 0, .error = 0});
      } else if (const auto summary = summarize(result)) {
        cases[result.name].push_back(
            {.card = card,
             .time_us = summary->time_us,
             .error = summary->noise.value_or(kAssumedNoise) / std::sqrt(summary->rounds)});
      }
    }
  }
  std::vector<Score> scores(heat.size());
  for (auto& [name, entries] : cases) {
    score_case(name, entries, threshold, scores);
  }
  return scores;
}

void set_standing(Card& card, Score score, size_t others) {
  std::ranges::sort(score.slower, std::greater());
  std::ranges::sort(score.failing);
  for (auto& [ratio, name] : score.slower) {
    card.slower.push_back(std::move(name));
  }
  card.failing = std::move(score.failing);
  card.cases = score.ratios.size() + card.failing.size();
  card.ratio = geometric_mean(score.ratios);
  const std::string peers = count_of(others, "other card");
  if (!card.failing.empty()) {
    card.standing = Standing::failing;
    card.summary = fmt::format("Fails where other cards work: {}.", list_some(card.failing));
  } else if (static_cast<double>(card.slower.size()) >
             kShareOfSlowCard * static_cast<double>(card.cases)) {
    card.standing = Standing::slow;
    card.summary =
        fmt::format("Slower than {} in {} of {}; overall time {}.", peers, card.slower.size(),
                    count_of(card.cases, "case"), format_ratio(card.ratio.value_or(1)));
  } else if (card.ratio) {
    card.standing = Standing::fine;
    card.summary =
        fmt::format("Keeps up with {}; overall time {}.", peers, format_ratio(*card.ratio));
  }
}

// The other card of the middle speed.
const RunHead* typical_peer(const Heat& heat, const std::vector<Score>& scores, size_t card) {
  std::vector<std::tuple<size_t, double, size_t>> peers;
  for (size_t other = 0; other < heat.size(); ++other) {
    if (other != card) {
      peers.emplace_back(scores[other].failing.size(),
                         geometric_mean(scores[other].ratios).value_or(1), other);
    }
  }
  std::ranges::sort(peers);
  return heat[std::get<2>(peers[(peers.size() - 1) / 2])];
}

std::vector<Card> judge_cards(const Archive& archive, RunHeads runs, double threshold) {
  std::ranges::sort(runs, is_newer);
  std::map<std::string_view, Card> by_id;
  for (const RunHead* run : runs) {
    if (!by_id.contains(card_of(run->context))) {
      by_id[card_of(run->context)] = {
          .gpu_id = std::string(value_of(run->context, key::kGpuId)),
          .host = std::string(value_of(run->context, key::kHostName)),
          .last_run = run->id,
          .last_date = format_date(run->date),
          .summary = "No other card has run the same cases with the same library."};
    }
  }
  const auto card_for = [&](const RunHead* run) -> Card& { return by_id[card_of(run->context)]; };
  for (const Heat& heat : heats_of(runs)) {
    if (std::ranges::all_of(heat, [&](const RunHead* run) { return !card_for(run).run.empty(); })) {
      continue;
    }
    const auto scores = score_heat(archive, heat, threshold);
    for (size_t index = 0; index < heat.size(); ++index) {
      if (Card& card = card_for(heat[index]); card.run.empty()) {
        card.run = heat[index]->id;
        card.peer_run = typical_peer(heat, scores, index)->id;
        set_standing(card, scores[index], heat.size() - 1);
      }
    }
  }
  std::vector<Card> cards;
  cards.reserve(by_id.size());
  for (auto& [id, card] : by_id) {
    cards.push_back(std::move(card));
  }
  std::ranges::stable_sort(cards, {}, [](const Card& card) {
    return std::pair(card.standing, -card.ratio.value_or(1));
  });
  return cards;
}

}  // namespace

std::vector<GpuFleet> judge_fleet(const Archive& archive, double threshold) {
  std::vector<GpuFleet> fleet;
  for (const auto& [gpu, runs] : runs_by_gpu(archive.runs)) {
    fleet.push_back({.gpu = std::string(gpu), .cards = judge_cards(archive, runs, threshold)});
  }
  return fleet;
}

}  // namespace blaswatch
