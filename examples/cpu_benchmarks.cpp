// An ordinary Google Benchmark of a CPU BLAS. BLASWATCH_MAIN() adds which one was loaded.
#include <blaswatch/probe.h>

#include <vector>

extern "C" void sgemm_(const char* transa, const char* transb, const int* m, const int* n,
                       const int* k, const float* alpha, const float* a, const int* lda,
                       const float* b, const int* ldb, const float* beta, float* c, const int* ldc);

static void gram_matrix(benchmark::State& state) {
  const int n = static_cast<int>(state.range(0));
  const float one = 1;
  const float zero = 0;
  const std::vector<float> a(n * n, 1);
  std::vector<float> c(n * n);
  for (auto _ : state) {
    sgemm_("T", "N", &n, &n, &n, &one, a.data(), &n, a.data(), &n, &zero, c.data(), &n);
  }
}
BENCHMARK(gram_matrix)->Arg(32)->Arg(128);

BLASWATCH_MAIN();
