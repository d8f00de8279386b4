#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <functional>
#include <string_view>

namespace blaswatch::cli {

enum class ExitStatus : std::uint8_t { fine = 0, regression = 1, could_not = 2, unknown = 3 };

// Makes `action` what `command` does. An exception from it is printed, and ends in `could_not`.
void on_run(CLI::App& command, std::function<ExitStatus()> action);

// Prints one line to stderr, for a command that goes on after an error.
void print_error(std::string_view message);

void add_alerts_command(CLI::App& app);
void add_failures_command(CLI::App& app);
void add_run_command(CLI::App& app);
void add_libs_command(CLI::App& app);
void add_diagnose_commands(CLI::App& app);
void add_cases_command(CLI::App& app);
void add_capture_commands(CLI::App& app);
void add_workloads_command(CLI::App& app);
void add_compare_command(CLI::App& app);
void add_push_command(CLI::App& app);
void add_serve_command(CLI::App& app);
void add_runs_command(CLI::App& app);
void add_token_command(CLI::App& app);
void add_backup_command(CLI::App& app);
void add_export_command(CLI::App& app);
void add_upgrade_command(CLI::App& app);

}  // namespace blaswatch::cli
