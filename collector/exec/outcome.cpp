#include "collector/exec/outcome.h"

#include <algorithm>

#include "core/benchmark_row.h"
#include "core/case.h"
#include "core/error.h"
#include "core/launch.h"
#include "core/report_file.h"

namespace blaswatch::exec {
namespace {

using Kind = Failure::Kind;

// Google Benchmark flushes its file after the context and after each benchmark, and closes a row on
// a line of its own. A last row of ours makes a report even of a file that has none.
std::optional<Report> read_so_far(std::string text) {
  constexpr std::string_view kRowsStart = "\n  \"benchmarks\": [";
  constexpr std::string_view kRowEnd = "\n    }";
  const size_t start = text.find(kRowsStart);
  if (start == std::string::npos) {
    return std::nullopt;
  }
  const size_t end = text.rfind(kRowEnd);
  const bool has_rows = end != std::string::npos && end > start;
  text.resize(has_rows ? end + kRowEnd.size() : start + kRowsStart.size());
  text += has_rows ? "," : "";
  text += R"({"name": "\u0001", "real_time": 1}]})";
  // It leaves most control characters in a label or a message unescaped.
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  Report report = parse_report(text);
  report.results.pop_back();
  return report;
}

// Repetitions within a process are samples, not rounds.
Result as_one_round(Result result, std::string_view written) {
  auto& rounds = result.rounds;
  result.spread.reset();
  if (rounds.empty()) {
    return result;
  }
  std::ranges::sort(rounds, {}, &Round::time_us);
  rounds = {Round(rounds[(rounds.size() - 1) / 2])};
  const Counters& counters = rounds.front().counters;
  if (counters.contains(counter::kSmMhz) && !parse_launches(result.label).empty() &&
      written.find("/manual_time") == std::string_view::npos) {
    return {.name = result.name,
            .failure = Failure{Kind::error, "register it with ->Apply(blaswatch::gpu_timed)"}};
  }
  return result;
}

Failure blame(const Ending& ending) {
  if (!ending.failure) {
    return {Kind::crashed, "it ended the process"};
  }
  return ending.failure->kind == Kind::timeout ? *ending.failure
                                               : Failure{Kind::crashed, ending.explanation()};
}

}  // namespace

std::string short_name(std::string_view written) {
  const std::string stripped = strip_run_options(written);
  const auto call = try_parse_case(stripped);
  return call ? name_of(*call) : stripped;
}

Attempt outcome_of(std::span<const std::string> written, std::string report, const Ending& ending) {
  Attempt attempt{.interrupted = ending.interrupted};
  const bool is_closed = report.ends_with("]\n}\n");
  auto read = read_so_far(std::move(report));
  if (!read && ending.interrupted) {
    return attempt;
  }
  if (!read && ending.failure) {
    throw Error("it does not reach its first benchmark ({}): try it by itself",
                ending.explanation());
  }
  if (!read) {
    throw Error("it writes no JSON to --benchmark_out: hand its flags to benchmark::Initialize()");
  }
  attempt.context = std::move(read->context);
  for (Result& result : read->results) {
    const auto rest = written.subspan(attempt.results.size());
    const auto match = std::ranges::find_if(rest, [&](const std::string& name) {
      return name == result.name || short_name(name) == result.name;
    });
    if (match != rest.end()) {
      attempt.results.resize(attempt.results.size() + (match - rest.begin()));
      attempt.results.push_back(as_one_round(std::move(result), *match));
    }
  }
  if (is_closed) {
    attempt.results.resize(written.size());
  } else if (!ending.interrupted && attempt.results.size() < written.size()) {
    attempt.results.push_back({.name = written[attempt.results.size()], .failure = blame(ending)});
  }
  return attempt;
}

}  // namespace blaswatch::exec
