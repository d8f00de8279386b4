// A Google Benchmark program that knows nothing of blaswatch, and misbehaves in many ways.
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): Fortran's name
extern "C" void sgemm_(const char*, const char*, const int*, const int*, const int*, const float*,
                       const float*, const int*, const float*, const int*, const float*, float*,
                       const int*);

namespace {

using benchmark::State;

bool is_poisoned = false;

void gemm(State& state) {
  const int n = static_cast<int>(state.range(0));
  const float one = 1;
  const std::vector<float> a(n * n);
  std::vector<float> c(n * n);
  while (state.KeepRunning()) {
    sgemm_("N", "N", &n, &n, &n, &one, a.data(), &n, a.data(), &n, &one, c.data(), &n);
  }
}
BENCHMARK(gemm)->Arg(32)->Arg(64)->Iterations(20);

// Gives the file's new size.
long append(const char* name, const std::string& text) {
  std::FILE* const file = std::fopen(name, "a");
  static_cast<void>(std::fputs(text.c_str(), file));
  const long size = std::ftell(file);
  static_cast<void>(std::fclose(file));
  return size;
}

// Made-up times.
auto* add(const char* name, double time_us, void (*first)(State&) = nullptr) {
  const auto run = [=](State& state) {
    if (is_poisoned) {
      state.SkipWithError("an earlier benchmark's doing");
    } else if (first != nullptr) {
      first(state);
    }
    while (state.KeepRunning()) {
      state.SetIterationTime(time_us * 1e-6);
    }
    state.counters["pid"] = getpid();
  };
  return benchmark::RegisterBenchmark(name, run)->UseManualTime();
}

void add_once(const char* name, double time_us, void (*first)(State&) = nullptr) {
  add(name, time_us, first)->Iterations(1);
}

void add_all() {
  add_once("name/a.c", 1);
  add_once("name/abc", 2);
  add_once(R"(name/T<int[2], (x|y)*>+?{1}^$\ "é")", 3);
  add("name/twice", 4)->Iterations(10);
  add("name/twice", 5)->Iterations(20);
  add("name/repeated", 6)->Iterations(1)->Repetitions(3);
  add("name/aggregated", 7)->Iterations(1)->Repetitions(3)->ReportAggregatesOnly();
  add_once("name/chatty", 8, [](State& state) {
    std::printf("%s\n    }\n", std::string(200'000, 'x').c_str());
    state.SetLabel("\x1b[31m");
  });
  add_once("doubt/steady", 10);
  add_once("doubt/noisy", 10, [](State& state) {
    state.SetIterationTime(static_cast<double>(append("count", ".") % 3) * 1e-6);
  });
  add_once("bad/before", 1);
  add_once("bad/segfaults", 1, [](State&) {
    static_cast<void>(std::signal(SIGSEGV, SIG_DFL));  // not a sanitizer's handler
    static_cast<void>(std::raise(SIGSEGV));
  });
  add_once("bad/throws", 1, [](State&) { throw std::runtime_error("no such tensor"); });
  add_once("bad/exits", 1, [](State&) { _exit(0); });
  add_once("bad/poisons", 1, [](State& state) {
    is_poisoned = true;
    state.SkipWithError("illegal address");
  });
  add_once("bad/after", 1);
  add_once("slow/before", 1);
  add_once("slow/hangs", 1, [](State&) {
    append("hanging", std::to_string(getpid()) + "\n");
    pause();
  });
  add_once("slow/after", 1);
  add_once("cuda/ignores_errors", 1, [](State&) { dlopen("libcuda.so.1", RTLD_LAZY); });
}

}  // namespace

int main(int argc, char** argv) {
  add_all();
  benchmark::Initialize(&argc, argv);
  if (argc > 1 && std::string(argv[1]) == "--banner") {
    std::printf("My benchmarks\nprocess %d\nloading... ", getpid());
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
