#include "collector/exec/benchmark_program.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "collector/exec/outcome.h"
#include "collector/interrupt.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/report_limits.h"
#include "core/scratch_folder.h"
#include "core/text.h"

namespace blaswatch::exec {
namespace {

// A benchmark's name says nothing of its size, and its repetitions are reported all at once.
constexpr double kPatienceS = 120;
// Processes differ more than samples do, so time is better spent on rounds than on the usual 0.5 s.
// Releases before 1.8 refuse the suffix `s`, and later ones only warn of its absence.
constexpr const char* kLeastSeconds = "0.05";
// Keeps readers from shortening BM_sort/iterations:10 where BM_sort/iterations:1000 is in another
// shard.
constexpr const char* kInFull = "/in_full";
constexpr const char* kMatchesNothing = "^$";
// With its own default, ".", Google Benchmark copies its whole list for each benchmark that it
// adds.
constexpr const char* kMatchesAll = "^";

// The user's own variable outranks it, and so does the flag of that name.
void set_default(Environment& environment, const char* name, const char* value) {
  if (environment_value(name).empty()) {
    environment[name] = value;
  }
}

// In POSIX's extended syntax, where an escaped `]` or `}` is an error.
std::string escaped(std::string_view name) {
  std::string pattern;
  for (const char c : name) {
    pattern += std::string_view(R"(.[\()*+?{|^$)").find(c) == std::string_view::npos ? "" : "\\";
    pattern += c;
  }
  return pattern;
}

}  // namespace

BenchmarkProgram::BenchmarkProgram(std::vector<std::string> command,
                                   std::optional<double> timeout_s)
    : command_(std::move(command)), patience_s_(timeout_s.value_or(kPatienceS)) {
  if (std::error_code absent;
      path().find('/') == std::string::npos && std::filesystem::is_regular_file(path(), absent)) {
    command_.front().insert(0, "./");
  }
  const InterruptWatch watch;
  const std::vector<std::string> written = listed();
  require_at_most(written.size(), kMostCasesInReport, "benchmarks");
  std::map<std::string, std::set<std::string>> spellings;
  for (const std::string& name : written) {
    spellings[short_name(name)].insert(name);
  }
  for (const std::string& full : written) {
    std::string name = short_name(full);
    if (spellings[name].size() > 1 && name != full) {
      name = full + kInFull;
    }
    if (written_.emplace(name, full).second) {
      names_.push_back(std::move(name));
    }
  }
}

// The list shares stdout with whatever else the program prints. That shows when no benchmark
// matches, or else by differing from one time to the next.
std::vector<std::string> BenchmarkProgram::listed() const {
  const Ending first = list({});
  if (first.last_words == kNoSuchProgram) {
    throw Error("{}: {}: give the built program's path, and its arguments after --", path(),
                kNoSuchProgram);
  }
  if (first.failure) {
    throw Error("{} does not list its benchmarks ({}): try it with --benchmark_list_tests", path(),
                first.explanation());
  }
  const std::string noise = list({}, kMatchesNothing).output;
  const std::string second = noise.empty() ? first.output : list({}).output;
  const auto noise_lines = split(noise, '\n');
  const auto second_lines = split(second, '\n');
  const std::set noisy(noise_lines.begin(), noise_lines.end());
  const std::set steady(second_lines.begin(), second_lines.end());
  std::vector<std::string> names;
  for (std::string_view line : split(first.output, '\n')) {
    if (!trim(line).empty() && !noisy.contains(line) && steady.contains(line)) {
      const bool is_glued = names.empty() && line.starts_with(noise_lines.back());
      names.emplace_back(line.substr(is_glued ? noise_lines.back().size() : 0));
    }
  }
  if (names.empty()) {
    throw Error("{} lists no benchmark{}: give a Google Benchmark program, and check any filter",
                path(), first.last_words.empty() ? "" : " (" + first.last_words + ")");
  }
  return names;
}

std::vector<std::string> BenchmarkProgram::find(const std::string& typed) const {
  for (const std::string& name : {typed, typed + kInFull, short_name(typed)}) {
    if (written_.contains(name)) {
      return {name};
    }
  }
  std::vector<std::string> family;
  std::ranges::copy_if(names_, std::back_inserter(family),
                       [&](const std::string& name) { return name.starts_with(typed + '/'); });
  return family;
}

Ending BenchmarkProgram::list(Environment environment, const std::string& filter) const {
  set_default(environment, "BENCHMARK_FILTER", kMatchesAll);
  std::vector<std::string> flags{"--benchmark_list_tests=true", "--benchmark_format=console"};
  if (!filter.empty()) {
    flags.push_back("--benchmark_filter=" + filter);
  }
  Ending ending = start(flags, environment, "/dev/null");
  if (ending.interrupted) {
    throw Interrupted();
  }
  return ending;
}

Attempt BenchmarkProgram::run(std::span<const std::string> names, Environment environment) const {
  std::vector<std::string> written;
  std::vector<std::string> patterns;
  for (const std::string& name : names) {
    patterns.push_back(escaped(written.emplace_back(written_.at(name))));
  }
  set_default(environment, "BENCHMARK_MIN_TIME", kLeastSeconds);
  const ScratchFolder folder;
  const auto report = folder.path() / "report.json";
  // In JSON the heading stays off stderr. Without interleaving, the order tells whose crash it was.
  const Ending ending = start({fmt::format("--benchmark_filter=^({})$", fmt::join(patterns, "|")),
                               "--benchmark_list_tests=false", "--benchmark_format=json",
                               "--benchmark_enable_random_interleaving=false", "--v=-1"},
                              environment, report);
  try {
    return outcome_of(written, exists(report) ? read_file(report) : "", ending);
  } catch (const Error& problem) {
    throw Error("{}: {}", path(), problem.what());
  }
}

// Our flags come last, and so outrank the user's.
Ending BenchmarkProgram::start(const std::vector<std::string>& flags,
                               const Environment& environment,
                               const std::filesystem::path& report) const {
  Invocation invocation{command_, environment, patience_s_, report};
  invocation.command.insert(invocation.command.end(), flags.begin(), flags.end());
  invocation.command.push_back("--benchmark_out=" + report.string());
  invocation.command.emplace_back("--benchmark_out_format=json");
  return run_watched(invocation);
}

}  // namespace blaswatch::exec
