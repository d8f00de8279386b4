#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <span>

#include "analysis/compare.h"
#include "cli/commands.h"
#include "render/render.h"

// What the commands that print a comparison share.
namespace blaswatch::cli {

inline void add_format_flag(CLI::App& command, Format& format) {
  command
      .add_option_function<std::string>(
          "--format", [&format](const auto& name) { format = parse_format(name); },
          "text by default")
      ->type_name("text|json|markdown|junit|csv");
}

inline void add_metric_flag(CLI::App& command, Metric& metric) {
  command
      .add_option_function<std::string>(
          "--metric", [&metric](const auto& name) { metric = parse_metric(name); },
          "What decides the verdict; time by default")
      ->type_name("time|host_time|first_call");
}

// --threshold 2%, as 0.02.
inline void add_threshold_flag(CLI::App& command, std::optional<double>& threshold) {
  command
      .add_option_function<std::string>(
          "--threshold", [&threshold](const auto& text) { threshold = parse_threshold(text); },
          "The smallest change that counts, such as 2%; by default 5% of time")
      ->type_name("PERCENT");
}

constexpr ExitStatus exit_status_of(Verdict verdict) {
  if (verdict == Verdict::safe) {
    return ExitStatus::fine;
  }
  return verdict == Verdict::unknown ? ExitStatus::unknown : ExitStatus::regression;
}

// Prints a Comparison or an UpgradeAnswer to stdout, and gives its verdict's exit status.
template <typename Answer>
ExitStatus print_answer(const Answer& answer, Format format) {
  fmt::print("{}", render(answer, format, wants_colour(stdout)));
  return exit_status_of(answer.verdict);
}

// One alone, or several as one answer.
void print_comparisons(std::span<const Comparison> comparisons, Format format);

// Prints one report, or each of several against the first, and gives the verdict.
Verdict print_reports(std::span<const Report> reports, const CompareOptions& options,
                      Format format);

}  // namespace blaswatch::cli
