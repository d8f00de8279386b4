#include <memory>
#include <random>

#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/measuring.h"
#include "collector/report_paths.h"
#include "core/case.h"
#include "core/error.h"
#include "core/replay.h"
#include "core/sparse/solver_case.h"
#include "core/text.h"
#include "diagnose/bisect.h"
#include "diagnose/hunt.h"
#include "diagnose/repro.h"
#include "diagnose/tune.h"

namespace blaswatch::cli {
namespace {

std::string one_blas_call(const CLI::App& command, const std::string& name) {
  if (is_sequence(name)) {
    throw Error("{} takes one call, not a sequence: `run` its workload to find the case to blame",
                command.get_name());
  }
  if (is_solver_name(name)) {
    throw Error("{} takes a BLAS call: compare cuDSS releases with `run` and a --lib for each",
                command.get_name());
  }
  return name_of(parse_case(name));
}

void add_case_argument(CLI::App& command, MeasuringOptions& measuring) {
  command
      .add_option_function<std::string>(
          "CASE",
          [&command, &measuring](const auto& name) {
            measuring.plan.cases = {one_blas_call(command, name)};
          },
          "Such as csymm/RL/257x257")
      ->required();
}

MeasurementPlan plan_of_two_at_most(const MeasuringOptions& measuring) {
  if (measuring.libraries.size() > 2) {
    throw Error("give --lib twice at most: the old library, then the new one");
  }
  return plan_of(measuring);
}

void add_bisect_command(CLI::App& app) {
  struct Options {
    MeasuringOptions measuring{.libraries = {"", ""}};
    std::vector<std::string> between;
    Format format = Format::text;
  };
  auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("bisect", "Find the first release in which a case is slow or wrong");
  add_case_argument(command, options->measuring);
  command.add_option("--good", options->measuring.libraries[0], "A release in which it is fine")
      ->required()
      ->type_name("LIB");
  command.add_option("--bad", options->measuring.libraries[1], "A later one in which it is not")
      ->required()
      ->type_name("LIB");
  command
      .add_option("--between", options->between,
                  "The libraries to try, oldest first; else every release between the two")
      ->type_name("LIB");
  add_device_flag(command, options->measuring);
  add_measuring_flags(command, options->measuring);
  add_format_flag(command, options->format);
  command.footer("Example: blaswatch bisect csymm/RL/257x257 --good 12.4 --bad 13.2");
  on_run(command, [options] {
    return print_answer(bisect(plan_of(options->measuring), options->between), options->format);
  });
}

void add_tune_command(CLI::App& app) {
  struct Options {
    MeasuringOptions measuring;
    bool lower_precision = false;
  };
  auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("tune", "Look for a faster, or a right, way to make a call");
  add_case_argument(command, options->measuring);
  add_library_flag(command, options->measuring,
                   "Give an older one first to see how much of a loss is won back");
  command.add_flag("--lower-precision", options->lower_precision,
                   "Also try TF32 and other less exact ways");
  add_device_flag(command, options->measuring);
  add_measuring_flags(command, options->measuring);
  command.footer("Example: blaswatch tune csymm/RL/257x257 --lib 12.8 --lib 13.0");
  on_run(command, [options] {
    fmt::print("{}", tune(plan_of_two_at_most(options->measuring), options->lower_precision));
    return ExitStatus::fine;
  });
}

void add_hunt_command(CLI::App& app) {
  struct Options {
    MeasuringOptions measuring;
    double seconds = 60;
    std::uint32_t seed = 0;
    std::filesystem::path out;
  };
  auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("hunt", "Search random shapes for wrong results, slowdowns and cliffs");
  add_library_flag(command, options->measuring,
                   "Give a second to look for slowdowns in it, not for cliffs");
  command.add_option("--for", options->seconds, "Such as 60s (the default), 10m or 2h")
      ->transform(between(1, 1e6))
      ->transform(
          CLI::AsNumberWithUnit(std::map<std::string, double>{{"s", 1}, {"m", 60}, {"h", 3600}})
              .description(""))
      ->type_name("TIME");
  const auto* seed =
      command.add_option("--seed", options->seed, "Of the random shapes; else a new one");
  command.add_option("--out", options->out, "Write the suite here too")->type_name("FILE");
  add_device_flag(command, options->measuring);
  add_measuring_flags(command, options->measuring);
  command.footer("Example: blaswatch hunt --lib 12.8 --lib 13.0 --for 60s --out found.suite");
  on_run(command, [options, seed] {
    if (!options->out.empty()) {
      require_writable(options->out, 1);
    }
    const Catch found = hunt(plan_of_two_at_most(options->measuring), options->seconds,
                             seed->empty() ? std::random_device()() : options->seed);
    fmt::print("{}", found.suite);
    if (!options->out.empty()) {
      write_file(options->out, found.suite);
    }
    if (found.problems > 0) {
      return ExitStatus::regression;
    }
    return found.ended_early ? ExitStatus::unknown : ExitStatus::fine;
  });
}

void add_repro_command(CLI::App& app) {
  struct Options {
    MeasuringOptions measuring;
    std::filesystem::path out = "repro";
    bool no_measure = false;
  };
  auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("repro", "Write a bug report: one CUDA file and a note");
  add_case_argument(command, options->measuring);
  add_library_flag(command, options->measuring, "Give the good one, then the bad one");
  command.add_option("--out", options->out, "The folder; `repro` by default")->type_name("FOLDER");
  command.add_flag("--no-measure", options->no_measure,
                   "Leave timings out of the note, and so need no GPU");
  add_device_flag(command, options->measuring);
  add_measuring_flags(command, options->measuring);
  command.footer("Example: blaswatch repro csymm/RL/257x257 --lib 12.8 --lib 13.0");
  on_run(command, [options] {
    if (options->no_measure) {
      options->measuring.libraries.clear();
    }
    write_repro(plan_of_two_at_most(options->measuring), options->out);
    fmt::println("{}\n{}", (options->out / "repro.cu").string(),
                 (options->out / "report.md").string());
    return ExitStatus::fine;
  });
}

}  // namespace

void add_diagnose_commands(CLI::App& app) {
  add_bisect_command(app);
  add_tune_command(app);
  add_hunt_command(app);
  add_repro_command(app);
}

}  // namespace blaswatch::cli
