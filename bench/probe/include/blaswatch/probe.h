// blaswatch's GPU timing, kernel names and context for your own Google Benchmarks. C++17.
//
//   void my_kernel(benchmark::State& state) {
//     ...  // set up
//     blaswatch::time_gpu(state, [&] { kernel<<<blocks, threads>>>(data); });
//   }
//   BENCHMARK(my_kernel)->Apply(blaswatch::gpu_timed);
//   BLASWATCH_MAIN();
#pragma once

#include <benchmark/benchmark.h>
#include <blaswatch/probe_abi.h>

#include <exception>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace blaswatch {
namespace detail {

inline bool any_failed = false;
// Set before main() if the program has a time_gpu() anywhere, so that no filter changes its
// context.
inline bool times_gpu = false;
template <typename Work>
inline const bool kMarksProgram = (times_gpu = true);

struct Answers {
  std::map<std::string, std::string> texts;
  std::map<std::string, double> numbers;

  static void take(void* self, const char* name, const char* text, double number) noexcept {
    if (text != nullptr) {
      static_cast<Answers*>(self)->texts[name] = text;
    } else {
      static_cast<Answers*>(self)->numbers[name] = number;
    }
  }
};

// No exception may pass through the library.
template <typename Work>
struct GuardedWork {
  Work* work;
  std::string problem;

  void run() {
    if constexpr (std::is_enum_v<decltype((*work)())>) {
      if (const auto status = static_cast<long>((*work)()); status != 0) {
        problem = "the work returned status " + std::to_string(status);
      }
    } else {
      (*work)();
    }
#ifdef CUDART_VERSION
    if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
      problem = cudaGetErrorString(error);
    }
#endif
  }

  static bool call(void* self) noexcept {
    auto& guarded = *static_cast<GuardedWork*>(self);
    try {
      guarded.run();
    } catch (const std::exception& thrown) {
      guarded.problem = std::string("the work threw: ") + thrown.what();
    } catch (...) {
      guarded.problem = "the work threw an exception";
    }
    return guarded.problem.empty();
  }
};

inline void fail(benchmark::State& state, const std::string& message) {
  any_failed = true;
  state.SkipWithError(message.c_str());  // NOLINT(readability-redundant-string-cstr): as 1.7 asks
}

}  // namespace detail

// For each benchmark that calls time_gpu(): BENCHMARK(f)->Apply(blaswatch::gpu_timed).
inline constexpr auto gpu_timed = [](auto* family) {
  family->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond);
};

// Takes the place of `for (auto _ : state)`. Calls `work` several times, and reports the median
// time from its first launch's start to its last launch's end, with a cold L2 and a rested clock.
//
// `work` may return a cudaError_t or a cublasStatus_t, or throw: that becomes the benchmark's
// error. Name its non-blocking streams in `streams`. If it uses others, or waits for the GPU, the
// time includes the host's gaps between launches, and the counter host_gaps says so.
template <typename Work>
void time_gpu(benchmark::State& state, Work&& work, const std::vector<CUstream_st*>& streams = {}) {
  using Guarded = detail::GuardedWork<std::remove_reference_t<Work>>;
  static_cast<void>(detail::kMarksProgram<Guarded>);
  if (state.threads() > 1) {
    state.SkipWithError("error: time_gpu() takes one thread: leave out Threads()");
    return;
  }
  if (state.max_iterations != 1) {
    detail::fail(state, "error: register it with ->Apply(blaswatch::gpu_timed)");
    return;
  }
  Guarded guarded{&work, {}};
  detail::Answers answers;
  blaswatch_time_gpu(Guarded::call, &guarded, streams.data(), streams.size(), detail::Answers::take,
                     &answers);
  if (answers.numbers.count("time_us") == 0) {  // NOLINT(readability-container-contains): C++17
    const std::string& error = answers.texts["error"];
    detail::fail(state, error.empty() ? "error: " + guarded.problem : error);
    return;
  }
  const double seconds = answers.numbers.extract("time_us").mapped() / 1e6;
  while (state.KeepRunning()) {
    state.SetIterationTime(seconds);
  }
  state.SetLabel(answers.texts["label"]);
  for (const auto& [name, value] : answers.numbers) {
    state.counters[name] = value;
  }
}

// Adds the program's name, the current GPU, its driver and the BLAS that is loaded to the report.
// For a main() of your own, after benchmark::Initialize().
[[maybe_unused]] static void add_context() {
  detail::Answers answers;
  blaswatch_describe(detail::times_gpu, detail::Answers::take, &answers);
#ifdef CUDART_VERSION
  if (answers.texts.count("blas_library") == 0) {
    answers.texts["cuda_version"] =
        std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
  }
#endif
  for (const auto& [name, value] : answers.texts) {
    benchmark::AddCustomContext(name, value);
  }
}

namespace detail {

[[maybe_unused]] static int run_main(int argc, char** argv) {
  bool only_lists = false;  // which should not wait for a GPU
  for (int i = 1; i < argc; ++i) {
    // NOLINTNEXTLINE(modernize-use-starts-ends-with): C++17
    if (const std::string flag = argv[i]; flag.rfind("--benchmark_list_tests", 0) == 0) {
      only_lists = flag == "--benchmark_list_tests" || flag == "--benchmark_list_tests=true";
    }
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  if (!only_lists) {
    add_context();
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return any_failed ? 1 : 0;
}

}  // namespace detail
}  // namespace blaswatch

// Like BENCHMARK_MAIN(), with add_context(). The exit status is 1 if a time_gpu() failed.
#define BLASWATCH_MAIN()                                                                \
  int main(int argc, char** argv) { return ::blaswatch::detail::run_main(argc, argv); } \
  static_assert(true)
