#include "diagnose/repro.h"

#include <sys/utsname.h>

#include "analysis/release.h"
#include "core/error.h"
#include "core/launch.h"
#include "core/text.h"
#include "diagnose/call_source.h"
#include "diagnose/repro_source.h"
#include "diagnose/trial.h"

namespace blaswatch {
namespace {

std::string describe_platform(const Context& context) {
  utsname system{};
  uname(&system);
  std::string text = fmt::format("## Platform\n\n- System: {} {} on {}\n", system.sysname,
                                 system.release, system.machine);
  for (const auto& [title, name] : {std::pair("GPU", key::kGpu),
                                    {"Driver", key::kDriverVersion},
                                    {"Power limit in W", "power_limit_w"},
                                    {"Highest SM clock in MHz", "max_sm_mhz"},
                                    {"MIG", "mig"}}) {
    if (context.contains(name)) {
      text += fmt::format("- {}: {}\n", title, value_of(context, name));
    }
  }
  return text;
}

std::string describe_library(const Report& report) {
  const Result& result = report.results.front();
  std::string text = fmt::format("\n## {}\n\n", library_label(report.context));
  if (result.failure) {
    text += fmt::format("- Result: {}\n", result.failure->message());
  }
  if (const auto summary = summarize(result)) {
    text += fmt::format("- Time: {:.2f} us, with {:.1f}% noise over {} processes\n",
                        summary->time_us, 100 * summary->noise.value_or(0), summary->rounds);
  }
  for (const Launch& launch : parse_launches(result.label)) {
    text += fmt::format("- Launch: `{}`\n", format_launches({&launch, 1}));
  }
  return text;
}

std::string describe_measurements(const MeasurementPlan& plan) {
  const auto reports = run_trial(plan, plan.cases);
  std::string text;
  if (reports.size() > 1) {
    const Comparison comparison = compare(reports.front(), reports.back(), plan.judging);
    text += fmt::format("From {} to {}: ", comparison.base.label, comparison.next.label);
    text +=
        comparison.findings.empty() ? comparison.summary : comparison.findings.front().title + ".";
    text += "\n\n";
  }
  text += describe_platform(reports.front().context);
  for (const Report& report : reports) {
    text += describe_library(report);
  }
  return text +
         "\nThese times run from the first launch's start to the last one's end, with a cold L2 "
         "cache.\n"
         "repro.cu times calls back to back, and checks other operands, so its figures differ.\n\n";
}

void require_reproducible(const Case& call) {
  if (call.streams > 1 || call.load == Load::sustained) {
    throw Error(
        "a repro makes its call on one stream, with numbers that draw little power: leave streams "
        "and load out");
  }
  if (call.alias != Alias::none && call.beta != 0 && call.beta != 1) {
    throw Error("in place, a repro's sums are exact only with beta 0 or 1: use one of those");
  }
}

}  // namespace

void write_repro(const MeasurementPlan& plan, const std::filesystem::path& folder) {
  const Case call = parse_case(plan.cases.front());
  require_reproducible(call);
  std::error_code problem;
  if (std::filesystem::create_directories(folder, problem); problem) {
    throw Error("cannot make {}: {}; give another --out", folder.string(), problem.message());
  }
  std::string measured = plan.libraries.empty() ? "" : describe_measurements(plan);
  if (call.alias != Alias::none) {
    measured.insert(
        0, fmt::format(
               "C is in the memory of {}. cuBLAS does not support that, even where it works.\n\n",
               call.alias == Alias::a ? 'A' : 'B'));
  }
  write_file(folder / "repro.cu", repro_source(call));
  write_file(folder / "report.md",
             fmt::format("# {}\n\n{}## The call\n\n```cpp\n{}```\n\n## To reproduce\n\n"
                         "With each release's CUDA Toolkit:\n\n```sh\n{}\n./repro\n```\n",
                         name_of(call), measured, call_source(call), kReproCommand));
}

}  // namespace blaswatch
