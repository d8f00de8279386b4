// A kernel, a cuBLAS call, a layer made of both, and work on the host.
#include <blaswatch/probe.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <vector>

// On the GPU, and all zeros.
template <typename T>
struct Array {
  explicit Array(size_t count) {
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
  }
  ~Array() { cudaFree(data); }
  T* data = nullptr;
};

static cublasHandle_t cublas() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) {
    cublasCreate(&handle);
  }
  return handle;
}

__global__ void relu(float* values, int count) {
  if (const int at = blockIdx.x * blockDim.x + threadIdx.x; at < count) {
    values[at] = fmaxf(values[at], 0);
  }
}

static void activation(benchmark::State& state) {
  const int count = static_cast<int>(state.range(0));
  const Array<float> values(count);
  blaswatch::time_gpu(state, [&] { relu<<<(count + 255) / 256, 256>>>(values.data, count); });
}
BENCHMARK(activation)->Arg(1 << 22)->Apply(blaswatch::gpu_timed);

// A status that the work returns is checked.
static void tiny_products(benchmark::State& state) {
  const int n = 8;
  const int batch = 16384;
  const float one = 1;
  const float zero = 0;
  const Array<__half> a(n * n * batch), b(n * n * batch), c(n * n * batch);
  blaswatch::time_gpu(state, [&] {
    return cublasGemmStridedBatchedEx(cublas(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a.data,
                                      CUDA_R_16F, n, n * n, b.data, CUDA_R_16F, n, n * n, &zero,
                                      c.data, CUDA_R_16F, n, n * n, batch, CUBLAS_COMPUTE_32F,
                                      CUBLAS_GEMM_DEFAULT);
  });
}
BENCHMARK(tiny_products)->Apply(blaswatch::gpu_timed);

// Several launches are timed from the first one's start to the last one's end.
static void dense_layer(benchmark::State& state) {
  const int n = static_cast<int>(state.range(0));
  const float one = 1;
  const float zero = 0;
  const Array<float> weights(n * n), in(n * n), out(n * n);
  blaswatch::time_gpu(state, [&] {
    const auto status = cublasSgemm(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, weights.data,
                                    n, in.data, n, &zero, out.data, n);
    relu<<<(n * n + 255) / 256, 256>>>(out.data, n * n);
    return status;
  });
  state.counters["GFLOPS"] =
      benchmark::Counter(2e-9 * n * n * n, benchmark::Counter::kIsIterationInvariantRate);
}
BENCHMARK(dense_layer)->Arg(256)->Arg(1024)->Apply(blaswatch::gpu_timed);

// Work on the host is an ordinary benchmark.
static void host_packing(benchmark::State& state) {
  const std::vector<float> in(4096, 1);
  std::vector<float> out(in.size());
  for (auto _ : state) {
    std::reverse_copy(in.begin(), in.end(), out.begin());
    benchmark::DoNotOptimize(out.data());
    benchmark::ClobberMemory();
  }
}
BENCHMARK(host_packing);

BLASWATCH_MAIN();
