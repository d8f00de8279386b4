#include "cli/run_plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/answer.h"
#include "collector/exec/benchmark_program.h"
#include "collector/library_choice.h"
#include "core/case.h"
#include "core/case_rules.h"
#include "core/error.h"
#include "core/replay.h"
#include "core/sparse/solver_case.h"
#include "core/text.h"

namespace blaswatch::cli {
namespace {

// A first call takes a process of its own, so unasked it is timed only where that costs little.
constexpr size_t kMostCasesForFirstCall = 2;

void require_blas_calls(const Suite& suite, std::string_view flag) {
  if (std::ranges::any_of(suite, [](const auto& entry) { return is_solver_name(entry.name); })) {
    throw Error("{} is for calls of a BLAS: leave it out for cudss cases", flag);
  }
}

MeasurementPlan sequence_plan(const RunPlanOptions& options) {
  const Suite suite = load_suite(options.cases);
  require_blas_calls(suite, "--sequence");
  const std::string word = options.cases.size() == 1 ? options.cases.front() : "";
  const bool built_in = built_in_suite(word).has_value();
  if (!built_in && !std::filesystem::exists(word)) {
    throw Error("--sequence replays one workload: give one file, or one built-in suite");
  }
  MeasurementPlan plan = plan_of(options.measuring);
  plan.workload = replay_text(suite);
  const std::string title = built_in ? to_lower(word) : std::filesystem::path(word).stem().string();
  plan.cases = {sequence_name(title, suite, options.streams)};
  return plan;
}

MeasurementPlan suite_plan(const RunPlanOptions& options) {
  if (const auto named = std::ranges::find_if(options.cases, is_sequence);
      named != options.cases.end() && !std::filesystem::exists(*named)) {
    throw Error("{} is a workload's replay: give that workload's file, with --sequence", *named);
  }
  MeasuringOptions measuring = options.measuring;
  Suite suite = load_suite(options.cases.empty()
                               ? std::vector{std::string(default_suite_for(measuring.libraries))}
                               : options.cases);
  const bool by_first_call = measuring.plan.judging.metric == Metric::first_call;
  if (measuring.plan.naive || options.first_call.value_or(by_first_call)) {
    require_blas_calls(suite, measuring.plan.naive ? "--naive" : "timing first calls");
  }

  for (const SuiteEntry& entry : suite) {
    measuring.plan.cases.push_back(entry.name);
  }
  MeasurementPlan plan = plan_of(measuring);
  const auto is_case = [](const std::string& name) { return try_parse_case(name).has_value(); };
  plan.first_call =
      options.first_call.value_or(by_first_call || (plan.cases.size() <= kMostCasesForFirstCall &&
                                                    std::ranges::all_of(plan.cases, is_case)));
  if (is_workload(suite)) {
    plan.judging.workload = std::move(suite);
  }
  return plan;
}

std::vector<std::string> words_after_dashes(const RunPlanOptions& options) {
  const std::vector<std::string> rest = options.command->remaining();
  return {rest.begin() + (rest.empty() ? 0 : 1), rest.end()};
}

MeasurementPlan program_plan(const RunPlanOptions& options) {
  MeasurementPlan plan = plan_without_libraries(options.measuring);
  std::vector<std::string> command{options.program};
  for (const std::string& word : words_after_dashes(options)) {
    if (word.starts_with("--benchmark_out")) {
      throw Error("blaswatch needs {} for itself: save the report with --out", split(word, '=')[0]);
    }
    command.push_back(word);
  }
  plan.program = std::make_shared<exec::BenchmarkProgram>(command, plan.timeout_s);
  std::set<std::string> chosen;
  for (const std::string& word : options.cases) {
    const auto names = plan.program->find(word);
    if (names.empty()) {
      throw Error("{} has no benchmark '{}': name one that it lists, or put its arguments after --",
                  options.program, word);
    }
    chosen.insert(names.begin(), names.end());
  }
  std::ranges::copy_if(
      plan.program->names(), std::back_inserter(plan.cases),
      [&](const std::string& name) { return chosen.empty() || chosen.contains(name); });
  for (const std::string& word : options.measuring.libraries) {
    plan.libraries.push_back(word.empty() ? "" : choose_library(word));
  }
  return plan;
}

}  // namespace

void add_run_plan_options(CLI::App& command, RunPlanOptions& options) {
  command.add_option("CASE|SUITE", options.cases,
                     fmt::format("Cases, suite files, or built-in suites ({}); else `default`",
                                 fmt::join(built_in_suite_names(), ", ")));
  // A positional would split an argument like [1,2].
  command.prefix_command(CLI::PrefixCommandMode::SeparatorOnly);
  options.command = &command;
  add_library_flag(command, options.measuring, "Give it again to compare others with the first");
  command
      .add_option("--rounds", options.measuring.plan.rounds,
                  "Exactly so many rounds, not as many as needed")
      ->check(CLI::Range(1, 100).description(""));
  auto* const naive = command.add_flag("--naive", options.measuring.plan.naive,
                                       "Time a plain kernel too, and say where the library loses");
  auto* const first_call = command.add_flag(
      "--first-call,!--no-first-call", options.first_call,
      fmt::format("Time each case's first call too, in fresh processes; the default for up to {} "
                  "cases",
                  kMostCasesForFirstCall));
  auto* const sequence =
      command.add_flag("--sequence", options.sequence, "Replay a workload as one timed sequence")
          ->excludes(naive, first_call);
  command.add_option("--streams", options.streams, "Spread the sequence over so many streams")
      ->check(CLI::Range(1, kMostStreams).description(""))
      ->needs(sequence);
  command
      .add_option("--exec", options.program,
                  "Measure a Google Benchmark program of your own: all its benchmarks, or the "
                  "CASEs named. Its arguments go after --")
      ->type_name("PROGRAM")
      ->check([](const std::string& word) { return word.empty() ? "it names no program" : ""; })
      ->excludes(naive, first_call, sequence);
  add_measuring_flags(command, options.measuring);
  add_metric_flag(command, options.measuring.plan.judging.metric);
}

MeasurementPlan plan_of(const RunPlanOptions& options) {
  if (options.program.empty() && !words_after_dashes(options).empty()) {
    throw Error("the words after -- are for a program: give --exec PROGRAM, or leave out the --");
  }
  const auto plan_for = options.sequence ? sequence_plan : suite_plan;
  MeasurementPlan plan = options.program.empty() ? plan_for(options) : program_plan(options);
  if (plan.judging.metric == Metric::first_call && !plan.first_call) {
    throw Error("this run times no first calls: choose another --metric");
  }
  return plan;
}

}  // namespace blaswatch::cli
