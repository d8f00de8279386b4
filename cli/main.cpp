#include <fmt/ranges.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cstdio>
#include <exception>

#include "cli/commands.h"
#include "cli/completion.h"
#include "core/error.h"
#include "render/escape.h"

namespace blaswatch::cli {

void on_run(CLI::App& command, std::function<ExitStatus()> action) {
  command.callback([run = std::move(action)] {
    if (const auto status = run(); status != ExitStatus::fine) {
      throw CLI::RuntimeError(static_cast<int>(status));
    }
  });
}

void print_error(std::string_view message) {
  static_cast<void>(std::fprintf(stderr, "blaswatch: %s\n", escape_terminal(message).c_str()));
}

namespace {

// CLI11 tells of what is missing before what it did not know, though that is mostly the cause.
Error explain(const CLI::App& app, const CLI::ParseError& problem) {
  const CLI::App* command = &app;
  std::string name = app.get_name();
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    name += ' ' + command->get_name();
  }
  std::vector<std::string> choices;
  for (const CLI::App* choice : command->get_subcommands([](const CLI::App*) { return true; })) {
    choices.push_back(choice->get_name());
  }
  const std::vector<std::string> unknown = app.remaining(true);
  const auto flag = std::ranges::find_if(unknown, [](auto& word) { return word.starts_with('-'); });
  if (flag != unknown.end() && (flag == unknown.begin() || choices.empty())) {
    return Error("there is no flag {}: see {} --help", flag->substr(0, flag->find('=')), name);
  }
  if (!choices.empty() && !unknown.empty()) {
    return Error("there is no command '{}': use {}", unknown[0], fmt::join(choices, ", "));
  }
  if (command->get_require_subcommand_min() > 0) {
    return Error("no command is named: use {}", fmt::join(choices, ", "));
  }
  return Error("{}: see {} --help", problem.what(), name);
}

int run_command(int argc, char** argv) {
  // Results go to stdout, and all else to stderr.
  spdlog::set_default_logger(spdlog::stderr_color_mt("blaswatch"));
  spdlog::set_pattern(isatty(STDERR_FILENO) != 0 ? "\x1b[K%v" : "%v");  // over any progress bar

  CLI::App app("Tells whether a CUDA upgrade or another GPU makes cuBLAS calls slower or wrong.",
               "blaswatch");
  app.set_version_flag("--version", "blaswatch " BLASWATCH_VERSION);
  app.require_subcommand(1);
  add_run_command(app);
  add_libs_command(app);
  add_diagnose_commands(app);
  add_cases_command(app);
  add_capture_commands(app);
  add_workloads_command(app);
  add_compare_command(app);
  add_push_command(app);
  add_upgrade_command(app);
  add_alerts_command(app);
  add_failures_command(app);
  add_serve_command(app);
  add_runs_command(app);
  add_token_command(app);
  add_backup_command(app);
  add_export_command(app);
  add_completion_command(app);
  // Last, or the commands would inherit it.
  app.footer(
      "Examples:\n"
      "  blaswatch run quick --lib 12.8 --lib 13.0\n"
      "  blaswatch serve --db history.db\n"
      "  blaswatch run --help\n"
      "Exit status: 0 fine, 1 slower or broken, 2 could not do it, 3 unknown.");

  // Not a subcommand, since the words that follow are no valid command line yet.
  if (argc > 1 && std::string_view(argv[1]) == "__complete") {
    print_completions(app, std::vector<std::string>(argv + 2, argv + argc));
    return 0;
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& outcome) {
    return outcome.get_exit_code();
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& problem) {
    throw explain(app, problem);
  }
  return 0;
}

}  // namespace
}  // namespace blaswatch::cli

int main(int argc, char** argv) {
  try {
    const int status = blaswatch::cli::run_command(argc, argv);
    // A job that gates on a result must not pass with half of it written.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw blaswatch::Error("cannot write to standard output: check that its disk has room");
    }
    return status;
  } catch (const std::exception& problem) {
    blaswatch::cli::print_error(problem.what());
    return static_cast<int>(blaswatch::cli::ExitStatus::could_not);
  }
}
