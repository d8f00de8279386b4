#include "cli/run_plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "cli/answer.h"
#include "core/case.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch::cli {
namespace {

// A first call takes a process of its own, so unasked it is timed only where that costs little.
constexpr size_t kMostCasesForFirstCall = 4;
constexpr int kMostStreams = 32;

// One part of a result's name, from whatever a file is called.
std::string plain_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; }, '-');
  return name;
}

MeasurementPlan sequence_plan(const RunPlanOptions& options) {
  load_suite(options.cases);  // says what is wrong with it, if anything is
  const std::string& word = options.cases.front();
  const bool built_in = built_in_suite(word).has_value();
  if (options.cases.size() > 1 || !(built_in || std::filesystem::exists(word))) {
    throw Error("--sequence replays one workload: give one file, or one built-in suite");
  }
  MeasurementPlan plan = plan_of(options.measuring);
  plan.workload = built_in ? word : read_file(word);
  const std::string name = built_in ? to_lower(word) : std::filesystem::path(word).stem().string();
  plan.cases = {"sequence/" + plain_name(name) +
                (options.streams > 1 ? fmt::format("/streams:{}", options.streams) : "")};
  return plan;
}

MeasurementPlan suite_plan(const RunPlanOptions& options) {
  Suite suite = load_suite(options.cases);
  MeasurementPlan plan = plan_of(options.measuring);
  for (const SuiteEntry& entry : suite) {
    plan.cases.push_back(entry.name);
  }
  const auto is_case = [](const std::string& name) { return try_parse_case(name).has_value(); };
  plan.first_call = options.first_call.value_or(
      plan.judging.metric == Metric::first_call ||
      (plan.cases.size() <= kMostCasesForFirstCall && std::ranges::all_of(plan.cases, is_case)));
  if (is_workload(suite)) {
    plan.judging.workload = std::move(suite);
  }
  return plan;
}

}  // namespace

void add_run_plan_options(CLI::App& command, RunPlanOptions& options) {
  command.add_option("CASE|SUITE", options.cases,
                     fmt::format("Cases, suite files, or built-in suites ({}); else `default`",
                                 fmt::join(built_in_suite_names(), ", ")));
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
  add_measuring_flags(command, options.measuring);
  add_metric_flag(command, options.measuring.plan.judging.metric);
}

MeasurementPlan plan_of(const RunPlanOptions& options) {
  MeasurementPlan plan = options.sequence ? sequence_plan(options) : suite_plan(options);
  if (plan.judging.metric == Metric::first_call && !plan.first_call) {
    throw Error("this run times no first calls: choose another --metric");
  }
  return plan;
}

}  // namespace blaswatch::cli
