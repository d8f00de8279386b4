// Uses blaswatch/probe.h, and no CUDA of its own.
#include <blaswatch/probe.h>

namespace {

void on_gpu(benchmark::State& state) {
  blaswatch::time_gpu(state, [] {});
}
BENCHMARK(on_gpu)->Apply(blaswatch::gpu_timed);

void on_host(benchmark::State& state) {
  while (state.KeepRunning()) {
  }
}
BENCHMARK(on_host)->Iterations(1000);

}  // namespace

BLASWATCH_MAIN();
