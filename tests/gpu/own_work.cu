// Work of known length, done in every way that users' code may do it. See own_work.py.
#include <blaswatch/probe.h>

#include <chrono>
#include <cstdint>
#include <stdexcept>

using benchmark::State;

__global__ void spin(std::uint64_t us) {
  std::uint64_t start = 0;
  std::uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do {
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  } while (now - start < us * 1000);
}

__global__ void write_to(int* address) { *address = 1; }

static cudaStream_t new_stream(unsigned flags) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

static void add(const char* name, void (*run)(State&)) {
  benchmark::RegisterBenchmark(name, run)->Apply(blaswatch::gpu_timed);
}

// Two launches of 100 us, with the host busy for 500 us between them.
static void launch_two(cudaStream_t first, cudaStream_t second) {
  spin<<<1, 32, 0, first>>>(100);
  for (const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
       std::chrono::steady_clock::now() < end;) {
  }
  spin<<<1, 32, 0, second>>>(100);
}

static void one_launch(State& state) {
  blaswatch::time_gpu(state, [] { spin<<<1, 32>>>(100); });
}

static void add_streams() {
  add("default_stream",
      [](State& state) { blaswatch::time_gpu(state, [] { launch_two(nullptr, nullptr); }); });
  add("per_thread_stream", [](State& state) {
    blaswatch::time_gpu(state, [] { launch_two(cudaStreamPerThread, cudaStreamPerThread); });
  });
  add("blocking_streams", [](State& state) {
    const auto a = new_stream(cudaStreamDefault), b = new_stream(cudaStreamDefault);
    blaswatch::time_gpu(state, [&] { launch_two(a, b); });
  });
  add("named_streams", [](State& state) {
    const auto a = new_stream(cudaStreamNonBlocking), b = new_stream(cudaStreamNonBlocking);
    blaswatch::time_gpu(state, [&] { launch_two(a, b); }, {a, b});
  });
  add("unnamed_stream", [](State& state) {
    const auto stream = new_stream(cudaStreamNonBlocking);
    blaswatch::time_gpu(state, [&] { spin<<<1, 32, 0, stream>>>(100); });
  });
  add("graph", [](State& state) {
    const auto stream = new_stream(cudaStreamDefault);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    launch_two(stream, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&ready, graph, 0);
    blaswatch::time_gpu(state, [&] { return cudaGraphLaunch(ready, stream); });
  });
}

static void add_waits() {
  add("synchronises", [](State& state) {
    blaswatch::time_gpu(state, [] {
      spin<<<1, 32>>>(100);
      return cudaDeviceSynchronize();
    });
  });
  add("allocates", [](State& state) {
    blaswatch::time_gpu(state, [] {
      void* memory = nullptr;
      cudaMalloc(&memory, 1 << 20);
      spin<<<1, 32>>>(100);
      return cudaFree(memory);
    });
  });
  add("floods_the_queue", [](State& state) {
    blaswatch::time_gpu(state, [] {
      for (int launch = 0; launch < 20'000; ++launch) {
        spin<<<1, 32>>>(10);
      }
    });
  });
  add("after_a_reset", [](State& state) {
    cudaDeviceReset();
    one_launch(state);
  });
}

static void add_failures() {
  add("launches_nothing", [](State& state) { blaswatch::time_gpu(state, [] {}); });
  add("throws_behind_the_gate", [](State& state) {
    int calls = 0;
    blaswatch::time_gpu(state, [&] {
      spin<<<1, 32>>>(100);
      if (++calls == 2) {
        throw std::runtime_error("no such tensor");
      }
    });
  });
  add("returns_a_status",
      [](State& state) { blaswatch::time_gpu(state, [] { return cudaErrorInvalidValue; }); });
  add("bad_launch", [](State& state) { blaswatch::time_gpu(state, [] { spin<<<1, 4096>>>(1); }); });
  benchmark::RegisterBenchmark("not_applied", one_launch);
  benchmark::RegisterBenchmark("not_manual", one_launch)->Iterations(1);
  add("faults",
      [](State& state) { blaswatch::time_gpu(state, [] { write_to<<<1, 1>>>(nullptr); }); });
  add("after_a_fault", one_launch);
}

static const bool added = (add_streams(), add_waits(), add_failures(), true);

BLASWATCH_MAIN();
