
#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>

#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/nightly.h"
#include "cli/run_plan.h"
#include "collector/measure.h"
#include "collector/report_paths.h"
#include "core/context.h"
#include "core/error.h"

namespace blaswatch::cli {
namespace {

struct RunOptions {
  RunPlanOptions what;
  Context settings;
  std::filesystem::path out;
  Format format = Format::text;
  NightlyOptions nightly;
};

Measurement measure_and_tag(const MeasurementPlan& plan, const Context& settings) {
  Measurement measurement = measure(plan);
  for (Report& report : measurement.reports) {
    override_context(report.context, settings);
  }
  return measurement;
}

Verdict print_results(const std::vector<Report>& reports, const MeasurementPlan& plan,
                      Format format) {
  const bool colour = wants_colour(stdout);
  if (reports.size() == 1) {
    fmt::print("{}", render(reports.front(), format, colour));
    const bool any_fault = std::ranges::any_of(reports.front().results, [](const Result& result) {
      return result.failure && is_fault(*result.failure);
    });
    if (any_fault) {
      return Verdict::broken;
    }
    const bool none_ran = std::ranges::all_of(
        reports.front().results, [](const Result& result) { return result.rounds.empty(); });
    return none_ran ? Verdict::unknown : Verdict::safe;
  }
  std::vector<Comparison> comparisons;
  for (const Report& next : std::span(reports).subspan(1)) {
    comparisons.push_back(compare(reports.front(), next, plan.judging));
  }
  fmt::print("{}", comparisons.size() == 1 ? render(comparisons.front(), format, colour)
                                           : render(comparisons, format, colour));
  return worst_of(comparisons).verdict;
}

ExitStatus keep_unfinished(const Measurement& measurement, const MeasurementPlan& plan,
                           const RunOptions& options) {
  if (options.out.empty()) {
    const auto session = value_of(measurement.reports.front().context, key::kSessionId);
    save_reports(fmt::format("blaswatch-{}.json", session), measurement.reports);
  }
  if (!measurement.error.empty()) {
    throw Error("{}", measurement.error);
  }
  print_results(measurement.reports, plan, options.format);
  spdlog::warn("Interrupted: this is what was measured so far, and nothing was pushed");
  return ExitStatus::unknown;
}

ExitStatus run_suite(const RunOptions& options) {
  if (!options.out.empty()) {
    require_writable(options.out, options.what.measuring.libraries.size());
  }
  const MeasurementPlan plan = plan_of(options.what);
  const Measurement measurement = measure_and_tag(plan, options.settings);
  const std::vector<Report>& reports = measurement.reports;
  if (!options.out.empty()) {
    save_reports(options.out, reports);
  }
  if (measurement.ended_early()) {
    return keep_unfinished(measurement, plan, options);
  }
  if (!options.nightly.wanted()) {
    return exit_status_of(print_results(reports, plan, options.format));
  }
  const auto measure_again = [&](const std::vector<std::string>& cases) {
    MeasurementPlan again = plan;
    again.cases = cases;
    again.libraries.resize(1);
    return measure_and_tag(again, options.settings).reports.front();
  };
  const auto side_by_side = reports.size() > 1
                                ? std::optional(print_results(reports, plan, options.format))
                                : std::nullopt;
  return push_and_judge(options.nightly, reports, measure_again, options.format, side_by_side);
}

}  // namespace

void add_run_command(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand(
      "run", "Measure a library, or several side by side, and check every result");
  add_run_plan_options(command, options->what);
  command
      .add_option("--out", options->out,
                  "Save the report in this file, or the reports in this folder")
      ->type_name("PATH");

  add_format_flag(command, options->format);
  add_set_flag(command, options->settings);
  add_nightly_options(command, options->nightly);
  command.footer(
      "Examples:\n"
      "  blaswatch run default --lib 12.8 --lib 13.0\n"
      "  blaswatch run default --server https://blaswatch.example.com\n"
      "  blaswatch run quick --lib cpu --out quick.json");
  on_run(command, [options] { return run_suite(*options); });
}

}  // namespace blaswatch::cli
