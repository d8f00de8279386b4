#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <optional>
#include <span>

#include "bench/station.h"
#include "bench/worker.h"
#include "core/error.h"
#include "core/sparse/cudss_release.h"
#include "core/sparse/matrix_files.h"
#include "core/suite.h"

#ifdef BLASWATCH_CUDA
#include <cuda_runtime_api.h>
#endif

namespace blaswatch::bench {
namespace {

struct Options {
  std::vector<std::string> cases;
  std::string library;
  int device = 0;
  bool worker = false;
  bool identify = false;
  bool version = false;
};

void add_options(CLI::App& app, Options& options) {
  app.add_option("CASE|SUITE", options.cases,
                 "What to measure: `quick`, or with --benchmark_filter all the library's suites");
  app.add_option("--lib", options.library,
                 "A library's path, or cpu; else the loader's cuBLAS or cuDSS");
  app.add_option("--device", options.device, "The GPU's number")->check(CLI::NonNegativeNumber);
  app.add_flag("--worker", options.worker, "Take tasks from `blaswatch run`");
  app.add_flag("--identify", options.identify, "With --worker, only name the library");
  app.add_flag("--version", options.version, "Print the version, and the CUDA it was built with");
}

void print_version() {
#ifdef BLASWATCH_CUDA
  const std::string cuda =
      fmt::format("CUDA {}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
#else
  const std::string cuda = "no CUDA";
#endif
  fmt::println("blaswatch-bench {} ({})", BLASWATCH_VERSION, cuda);
}

void print_help() {
  Options options;
  CLI::App app("Measures one library as a Google Benchmark program.", "blaswatch-bench");
  add_options(app, options);
  app.footer("Example: blaswatch-bench quick --lib cpu --benchmark_repetitions=3");
  fmt::println("{}\nGoogle Benchmark's own flags:", app.help());
  benchmark::PrintDefaultHelp();
}

// One iteration is one round: the median of several samples.
Result run_round(benchmark::State& state, Station& station, const std::string& name) {
  Result result;
  try {
    station.run({.name = name, .check = true, .time = true});
    result = station.take_results().front();
  } catch (const CaseFailure& crash) {
    throw Error("{} crashed: {}; `blaswatch run` goes on after a crash", name, crash.what());
  }
  if (result.failure) {
    state.SkipWithError(result.failure->message());
    return result;
  }
  const Round& round = result.rounds.front();
  while (state.KeepRunning()) {
    state.SetIterationTime(round.time_us * 1e-6);
  }
  state.SetLabel(result.label);
  state.counters.insert(round.counters.begin(), round.counters.end());
  state.counters[counter::kHostUs] = round.host_us;
  return result;
}

std::vector<std::string> cases_of(Options options) {
  if (options.cases.empty() && is_cudss_file(options.library)) {
    options.cases = {"cudss"};
  } else if (options.cases.empty() && benchmark::GetBenchmarkFilter().empty()) {
    options.cases = {"quick"};
  } else if (options.cases.empty()) {
    options.cases = built_in_suite_names();
    std::erase(options.cases, "cudss");
  }
  std::vector<std::string> names;
  for (const SuiteEntry& entry : load_suite(options.cases)) {
    names.push_back(entry.name);
  }
  return names;
}

// Aliased operands are not supported, so a wrong result there is nobody's fault.
bool counts_as_wrong(const Result& result) {
  return result.failure && result.failure->kind == Failure::Kind::wrong &&
         try_parse_case(result.name).value_or(Case{}).alias == Alias::none;
}

int run_benchmarks(const Options& options, bool only_list) {
  const std::vector<std::string> names = cases_of(options);
  const bool is_cudss = are_solver_names(names);
  if (!options.library.empty() && is_cudss != is_cudss_file(options.library)) {
    throw Error("{} cannot run {}: cudss cases go with a libcudss.so, and others with a BLAS",
                options.library, names.front());
  }
  std::optional<Station> station;
  bool any_wrong = false;
  for (const std::string& name : names) {
    benchmark::RegisterBenchmark(name,
                                 [&](benchmark::State& state) {
                                   any_wrong |= counts_as_wrong(run_round(state, *station, name));
                                 })
        ->Iterations(1)
        ->UseManualTime();
  }
  if (!only_list) {
    if (is_cudss) {
      require_matrices(names);
    }
    Context context = station.emplace(options.library, is_cudss, options.device).context();
    context.erase(key::kHostName);  // Google Benchmark writes its own
    context[key::kFormat] = "1";
    for (const auto& [name, value] : context) {
      benchmark::AddCustomContext(name, value);
    }
  }
  // For these three, Google Benchmark copies its whole list for each benchmark that it adds.
  const std::string filter = benchmark::GetBenchmarkFilter();
  const bool takes_all = filter.empty() || filter == "." || filter == "all";
  const bool matched = benchmark::RunSpecifiedBenchmarks(takes_all ? "^" : filter) > 0;
  benchmark::Shutdown();
  return matched ? static_cast<int>(any_wrong) : 2;
}

int run_program(int argc, char** argv) {
  // The last one counts. Other spellings of true only load the library needlessly.
  bool only_list = false;
  for (const std::string_view flag : std::span(argv, argc)) {
    if (flag.starts_with("--benchmark_list_tests")) {
      only_list = flag == "--benchmark_list_tests" || flag == "--benchmark_list_tests=true";
    }
  }
  benchmark::SetDefaultTimeUnit(benchmark::kMicrosecond);
  benchmark::Initialize(&argc, argv, print_help);
  Options options;
  CLI::App app;
  add_options(app, options);
  app.allow_extras();
  app.parse(argc, argv);
  if (!app.remaining().empty()) {
    throw Error("there is no flag {}: see --help", app.remaining().front());
  }
  if (options.version) {
    print_version();
    return 0;
  }
  if (options.worker) {
    serve_collector(options.library,
                    options.identify ? std::nullopt : std::optional(options.device));
  }
  return run_benchmarks(options, only_list);
}

}  // namespace
}  // namespace blaswatch::bench

int main(int argc, char** argv) {
  try {
    return blaswatch::bench::run_program(argc, argv);
  } catch (const std::exception& problem) {
    static_cast<void>(std::fprintf(stderr, "blaswatch-bench: %s\n", problem.what()));
    return 2;
  }
}
