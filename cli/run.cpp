#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>

#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/fleet.h"
#include "cli/job_answer.h"
#include "cli/nightly.h"
#include "cli/preview.h"
#include "cli/run_plan.h"
#include "collector/interrupt.h"
#include "collector/report_paths.h"
#include "core/context.h"
#include "core/error.h"

namespace blaswatch::cli {
namespace {

struct RunOptions {
  RunPlanOptions what;
  std::vector<std::string> previews;
  FleetOptions fleet;
  Context settings;
  std::filesystem::path out;
  Format format = Format::text;
  NightlyOptions nightly;
};

// A preview that hangs ends the measurement for all libraries, so they are measured without it.
Job measure_despite_previews(MeasurementPlan& plan, const Node& node, Reading& reading) {
  Job job = measure_job(plan, node);
  if (!job.models.empty() || job.interrupted || plan.libraries.size() == reading.libraries) {
    return job;
  }
  reading.notes.push_back(fmt::format("No preview: {}.", job.errors.back()));
  spdlog::warn("{}", reading.notes.back());
  plan.libraries.resize(reading.libraries);
  Job again = measure_job(plan, node);
  return again.models.empty() && again.unfinished.empty() ? job : again;
}

// What was cut short is never pushed, so it is saved unasked.
void save(const Job& job, const std::filesystem::path& out) {
  std::vector<Report> reports = all_reports(job.unfinished);
  if (!out.empty() || job.interrupted) {
    const std::vector<Report> whole = all_reports(job.models);
    reports.insert(reports.begin(), whole.begin(), whole.end());
  }
  if (!reports.empty()) {
    const auto session = value_of(reports.front().context, key::kSessionId);
    save_reports(out.empty() ? fmt::format("blaswatch-{}.json", session) : out.string(), reports);
  }
}

ExitStatus answer_interrupted(Job job, const Reading& reading) {
  if (job.models.empty()) {
    job.models = std::move(job.unfinished);
  }
  if (job.models.empty()) {
    throw Interrupted();
  }
  answer_for(job.models, {}, reading, {});
  spdlog::warn("Interrupted: this is what was measured so far, and nothing was pushed");
  return ExitStatus::unknown;
}

ExitStatus push_and_answer(const Job& job, const MeasurementPlan& plan, const Reading& reading,
                           const RunOptions& options) {
  const auto measure_again = [&](int device, const std::vector<std::string>& cases) {
    MeasurementPlan again = narrowed(plan, cases);
    again.device = device;
    again.libraries.resize(1);
    Measurement fresh = measure(again);
    if (fresh.interrupted) {
      throw Interrupted();
    }
    Report report = std::move(fresh.reports.front());
    override_context(report.context, options.settings);
    return report;
  };
  std::vector<Comparison> judgements;
  try {
    if (options.nightly.wanted()) {
      judgements = push_and_judge(options.nightly, job.models, measure_again);
    }
  } catch (const Interrupted&) {
    answer_for(job.models, {}, reading, {});
    spdlog::warn("Interrupted: the run is stored, but its suspects stay unconfirmed");
    return ExitStatus::unknown;
  } catch (const Error&) {
    answer_for(job.models, {}, reading, {});  // as much as can be said without the server
    throw;
  }
  return answer_for(job.models, std::move(judgements), reading, options.nightly);
}

ExitStatus run_suite(RunOptions options) {
  if (const auto id = value_of(options.settings, key::kRunId); !id.empty()) {
    options.fleet.run_id = id;
  }
  const size_t libraries = options.what.measuring.libraries.size();
  if (!options.out.empty()) {
    require_writable(options.out, libraries + options.previews.size() +
                                      (options.fleet.comes_in_parts() ? 1 : 0));
  }
  MeasurementPlan plan = plan_of(options.what);
  const std::string run_id = take_shard(options.fleet, plan);
  const Node node = options.fleet.all_devices ? survey_node(plan) : Node{.models = {{plan.device}}};
  Reading reading{
      .judging = plan.judging, .libraries = plan.libraries.size(), .format = options.format};
  reading.notes = add_previews(options.previews, node.models.front().front(), plan);

  Job job = measure_despite_previews(plan, node, reading);
  label_reports(options.fleet, run_id, options.settings, job);
  try {
    save(job, options.out);
  } catch (const Error& problem) {  // it can still be printed and pushed
    job.errors.emplace_back(problem.what());
  }
  std::ranges::for_each(job.errors, print_error);
  if (job.interrupted) {
    return answer_interrupted(std::move(job), reading);
  }
  if (job.models.empty()) {
    return ExitStatus::could_not;
  }
  const ExitStatus status = push_and_answer(job, plan, reading, options);
  if (job.errors.empty()) {
    return status;
  }
  spdlog::warn("Whatever the verdict, the job has failed: {}", job.errors.front());
  return ExitStatus::could_not;
}

}  // namespace

void add_run_command(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand(
      "run", "Measure a library, or several side by side, and check every result");
  add_run_plan_options(command, options->what);
  add_preview_flag(command, options->previews);
  add_fleet_flags(command, options->fleet, options->what.measuring.plan.device);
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
      "  blaswatch run default --preview newest --server https://blaswatch.example.com\n"
      "  blaswatch run default --shard 2/8 --device all --out tonight/\n"
      "  blaswatch run --exec ./my_benchmarks --lib 12.4 --lib 12.8\n"
      "  blaswatch run quick --lib cpu --out quick.json");
  on_run(command, [options] { return run_suite(*options); });
}

}  // namespace blaswatch::cli
