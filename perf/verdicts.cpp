// How often verdicts are right, and what they cost. An argument seeds the made-up noise. Given two
// reports of one library with first calls, it tries those instead.
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

#include "analysis/upgrade.h"
#include "core/text.h"
#include "render/json.h"
#include "tests/analysis/halves.h"
#include "tests/analysis/trials.h"

namespace blaswatch::trials {
namespace {

double percent(size_t part, size_t whole) {
  return 100.0 * static_cast<double>(part) / static_cast<double>(std::max<size_t>(whole, 1));
}

void split_recordings() {
  fmt::println("Two rounds against the other two, all six ways; the worst way of each:");
  for (const char* name : kRecordings) {
    size_t changed = 0;
    size_t unsure = 0;
    size_t found = recording(name).results.size();
    std::array<size_t, 4> order{0, 1, 2, 3};
    do {
      if (order[0] < order[1] && order[2] < order[3]) {
        const Report base = with_rounds(recording(name), {order[0], order[1]});
        const auto against = [&](double factor) {
          return compare(base, with_rounds(recording(name), {order[2], order[3]}, factor));
        };
        const Comparison same = against(1);
        changed += same.count(CaseVerdict::slower) + same.count(CaseVerdict::faster);
        unsure = std::max(unsure, same.count(CaseVerdict::unsure));
        found = std::min(found, against(1.1).count(CaseVerdict::slower));
      }
    } while (std::ranges::next_permutation(order).found);
    const size_t cases = recording(name).results.size();
    fmt::println("  {:34} {} slower or faster, {:.1f}% unsure; 10% slower: {:.1f}% found", name,
                 changed, percent(unsure, cases), percent(found, cases));
  }
}

void compare_recordings() {
  fmt::println("Cases over 10% slower, between any two H100 recordings:");
  std::array<std::array<size_t, 2>, 2> found_of{};  // on two cards, and on one
  for (const char* base : std::span(kRecordings).first(5)) {
    for (const char* next : std::span(kRecordings).first(5)) {
      auto& [found, all] =
          found_of.at(card_of(recording(base).context) == card_of(recording(next).context) ? 1 : 0);
      for (const CaseComparison& compared : compare(recording(base), recording(next)).cases) {
        all += compared.ratio > 1.1 ? 1 : 0;
        found += compared.ratio > 1.1 && compared.verdict == CaseVerdict::slower ? 1 : 0;
      }
    }
  }
  fmt::println("  found on one card {}, across cards {}", fmt::join(found_of[1], " of "),
               fmt::join(found_of[0], " of "));
}

// Host times as recorded, which a process and a busy moment move together for many cases.
void split_host_times() {
  fmt::println("Host time, one half of each case's rounds against the other, in three ways:");
  for (const Report* report : with_host_times()) {
    size_t changed = 0;
    size_t unsure = 0;
    std::array<size_t, 3> found{};
    const size_t cases = report->results.size();
    for (const Halving halving : kHalvings) {
      const Report base = half_of(*report, halving, 0);
      const auto against = [&](size_t every, double factor, double added_us) {
        return host_time_of(base,
                            slowed_on_host(half_of(*report, halving, 1), every, factor, added_us));
      };
      const Comparison same = against(1, 1, 0);
      changed += same.count(CaseVerdict::slower) + same.count(CaseVerdict::faster);
      unsure += same.count(CaseVerdict::unsure);
      found[0] += against(1, 1, 10).count(CaseVerdict::slower);
      found[1] += against(10, 1.5, 0).count(CaseVerdict::slower);
      found[2] += against(10, 2, 0).count(CaseVerdict::slower);
    }
    const size_t all = kHalvings.size() * cases;
    fmt::println(
        "  {:9} {:10} on {:9}: {} slower or faster, {:4.1f}% unsure; found of 10 us more in all "
        "{:.1f}%, in a tenth x1.5 {:.1f}%, x2 {:.1f}%",
        value_of(report->context, key::kBlasVersion), value_of(report->context, key::kTimer),
        value_of(report->context, key::kHostName), changed, percent(unsure, all),
        percent(found[0], all), percent(found[1], (all + 9) / 10),
        percent(found[2], (all + 9) / 10));
  }
  const Report& base = recording(kRecordings[2]);
  const Report& next = recording(kRecordings[3]);
  const Comparison same = host_time_of(base, next);
  fmt::println(
      "  13.1.0.3 to 13.3.0.5, four rounds from two sessions: {} slower or faster, {} unsure; "
      "found in a tenth x1.5 {}%",
      same.count(CaseVerdict::slower) + same.count(CaseVerdict::faster),
      same.count(CaseVerdict::unsure),
      host_time_of(base, slowed_on_host(next, 10, 1.5, 0)).count(CaseVerdict::slower));
}

// Two runs of one library on one host, each with --first-call.
void compare_first_calls(const Report& base, const Report& next) {
  const auto against = [&](double factor, double added_us) {
    Report slowed = next;
    for (Result& result : slowed.results) {
      for (Round& round : result.rounds) {
        if (const auto first = round.counters.find(counter::kFirstCallUs);
            first != round.counters.end()) {
          first->second = (first->second * factor) + added_us;
        }
      }
    }
    return compare(
        base, slowed,
        {.metric = Metric::first_call, .threshold = rules_of(Metric::first_call).threshold});
  };
  const Comparison same = against(1, 0);
  fmt::println(
      "  first calls of {} cases: {} slower or faster, {} unsure; found of x2 {}, of 100 ms more "
      "{}",
      same.coverage.measured, same.count(CaseVerdict::slower) + same.count(CaseVerdict::faster),
      same.count(CaseVerdict::unsure), against(2, 0).count(CaseVerdict::slower),
      against(1, 1e5).count(CaseVerdict::slower));
}

void split_first_calls() {
  fmt::println("On an H200, two rounds against the other two, in three ways:");
  for (const char* name : {"naive", "sustained"}) {
    const Report report =
        read_report(fmt::format("{}/data/puzzles/h200-{}.json.gz", PROJECT_DIR, name));
    for (const Halving halving : kHalvings) {
      compare_first_calls(half_of(report, halving, 1), half_of(report, halving, 0));
    }
  }
}

// The plain kernel's time is made up: another round of the same case, times a factor.
void tie_with_naive() {
  fmt::println("Cases where the library is said to lose to a plain kernel:");
  for (const double factor : {1.0, 1 / 1.2, 1 / 1.5}) {
    size_t lost = 0;
    size_t all = 0;
    for (const Report* report : with_host_times()) {
      for (const Result& result : with_naive(*report, factor).results) {
        const auto naive = naive_of(result);
        all += naive ? 1 : 0;
        lost += naive && naive->library_loses ? 1 : 0;
      }
    }
    fmt::println("  the library takes {:.1f} times as long: {} of {}", 1 / factor, lost, all);
  }
}

void run_trial(std::string_view name, const Machine& machine, Session session, int count,
               int seed) {
  const Outcome planted = run_sessions(machine, session, count / 4, seed + 1);
  const double slowdown = std::exchange(session.planted, 1);
  const Outcome same = run_sessions(machine, session, count, seed);
  fmt::println(
      "  {:14} {:4} cases, rounds {:10} at {:g}%: false alarms in {} of {} runs, {:.1f}% unsure, "
      "{:.1f} rounds; x{}: {:.1f}% found, false in {} of {}",
      name, session.cases, fmt::to_string(fmt::join(session.looks, "/")), 100 * session.threshold,
      same.false_alarms, count, percent(same.unsure, session.cases * count),
      percent(same.rounds, session.cases * count) / 100, slowdown,
      percent(planted.found, planted.planted), planted.false_alarms, count / 4);
}

void run_side_by_side(int seed) {
  fmt::println("A library against itself, and with a slowdown planted in a tenth of the cases:");
  const Machine gpu = resampled_gpu();
  for (const auto& looks : {std::vector<size_t>{4, 8, 16, 32}, {3, 6, 12, 16}, {6, 12, 24}}) {
    run_trial("resampled GPU", gpu, {.planted = 1.03, .looks = looks}, 100, seed);
  }
  run_trial("two kinds", gpu, {.launch_gap_us = 0.2, .planted = 1.03}, 100, seed);
  run_trial("harsh GPU", harsh_gpu, {.planted = 1.03}, 100, seed);
  run_trial("harsh GPU", harsh_gpu, {.threshold = 0.05, .planted = 1.1, .looks = {4}}, 100, seed);
  run_trial("resampled GPU", gpu, {.cases = 1, .planted = 1.03}, 2000, seed);
  run_trial("resampled GPU", gpu, {.threshold = 0.05, .planted = 2, .looks = {1}}, 100, seed);
  for (const auto& looks : {std::vector<size_t>{4}, {4, 8, 16, 32}}) {
    run_trial("10% a process", gpu,
              {.cases = 40, .threshold = 0.05, .drift = 0.1, .planted = 2, .looks = looks}, 400,
              seed);
  }
  run_trial("resampled GPU", gpu, {.threshold = 0.05, .planted = 1.1, .looks = {4}}, 100, seed);
  for (const auto& [name, machine] :
       {std::pair("busy CPU", &busy_cpu), {"shared core", &shared_core}}) {
    for (const size_t cases : {1, 40}) {
      for (const auto& looks : {std::vector<size_t>{3}, {4, 8, 16, 32}}) {
        run_trial(name, machine, {.cases = cases, .threshold = 0.05, .planted = 3, .looks = looks},
                  cases == 1 ? 2000 : 400, seed);
      }
    }
  }
}

// The least of several tries, in milliseconds of CPU time.
double time_of(const std::function<void()>& work) {
  double least = 1e9;
  for (int tries = 0; tries < 20; ++tries) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

void time_answers() {
  fmt::println("CPU time for 1,000 cases, with the results in memory:");
  const Report& base = recording(kRecordings[1]);
  const Report& next = recording(kRecordings[2]);
  Comparison comparison;
  fmt::println("  compare {:.1f} ms", time_of([&] { comparison = compare(base, next); }));
  fmt::println("  its JSON {:.1f} ms", time_of([&] { format_json(comparison); }));
  for (const size_t runs : {110, 11'000}) {
    std::vector<RunHead> heads;
    for (size_t index = 0; index < kRecordings.size(); ++index) {
      heads.push_back(head_of(recording(kRecordings.at(index)), ""));
      heads.back().handle = static_cast<std::int64_t>(index);
    }
    Archive archive{.load = [](const RunHead& head) {
      return Results(Results(), &recording(kRecordings.at(head.handle)).results);
    }};
    heads.reserve(runs);
    while (heads.size() < runs) {
      heads.push_back(heads[heads.size() - kRecordings.size()]);
      heads.back().date += std::chrono::days(1);
    }
    for (RunHead& head : heads) {
      head.id = head.context[key::kSessionId] = std::to_string(archive.runs.size());
      archive.runs.push_back(&head);
    }
    const UpgradeQuestion question{VersionQuery::parse("12.8"), VersionQuery::parse("13.0"),
                                   "H100"};
    fmt::println("  upgrade among {} runs, with the nearest safe release {:.1f} ms", runs,
                 time_of([&] { answer_upgrade(archive, question); }));
  }
}

}  // namespace
}  // namespace blaswatch::trials

int main(int argc, char** argv) {
  namespace trials = blaswatch::trials;
  if (argc == 3) {
    trials::compare_first_calls(blaswatch::read_report(argv[1]), blaswatch::read_report(argv[2]));
    return 0;
  }
  trials::time_answers();
  trials::split_first_calls();
  trials::split_recordings();
  trials::compare_recordings();
  trials::split_host_times();
  trials::tie_with_naive();
  trials::run_side_by_side(blaswatch::to_number<int>(argc > 1 ? argv[1] : "").value_or(1));
}
