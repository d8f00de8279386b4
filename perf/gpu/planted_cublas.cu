// cuBLAS with real slowdowns planted in chosen gemm cases, for targets.py.
//
// A copy of this library at PATH reads PATH.delays: a case's name and nanoseconds on each line.
// Such a case ends with a kernel that spins for that long. A launch alone takes longer than 3% of
// most calls, so the side that it is compared with is another copy, with shorter delays.
#include <cublas_v2.h>
#include <dlfcn.h>

#include <fstream>
#include <map>
#include <string>

namespace {

__global__ void planted_delay(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

std::map<std::string, double> read_delays() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&read_delays), &self);
  std::ifstream file(std::string(self.dli_fname) + ".delays");
  std::map<std::string, double> delays;
  for (std::string name; file >> name;) {
    file >> delays[name];
  }
  return delays;
}

void delay(cublasHandle_t handle, const char* routine, cublasOperation_t transa,
           cublasOperation_t transb, int m, int n, int k, const std::string& options = "") {
  static const auto delays = read_delays();
  static const int khz = [] {
    int value = 0;
    cudaDeviceGetAttribute(&value, cudaDevAttrClockRate, 0);
    return value;
  }();
  const auto planted =
      delays.find(std::string(routine) + '/' + "NTC"[transa] + "NTC"[transb] + '/' +
                  std::to_string(m) + 'x' + std::to_string(n) + 'x' + std::to_string(k) + options);
  if (planted != delays.end()) {
    cudaStream_t stream = nullptr;
    cublasGetStream(handle, &stream);
    planted_delay<<<1, 1, 0, stream>>>(static_cast<long long>(planted->second * khz / 1e6));
  }
}

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

#define PLANT_IN_GEMM(function, routine, Element)                                              \
  cublasStatus_t function(cublasHandle_t handle, cublasOperation_t transa,                     \
                          cublasOperation_t transb, int m, int n, int k, const Element* alpha, \
                          const Element* a, int lda, const Element* b, int ldb,                \
                          const Element* beta, Element* c, int ldc) {                          \
    static const auto real = REAL(function);                                                   \
    const auto status =                                                                        \
        real(handle, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);            \
    delay(handle, routine, transa, transb, m, n, k);                                           \
    return status;                                                                             \
  }

PLANT_IN_GEMM(cublasSgemm_v2, "sgemm", float)
PLANT_IN_GEMM(cublasDgemm_v2, "dgemm", double)
PLANT_IN_GEMM(cublasCgemm_v2, "cgemm", cuComplex)
PLANT_IN_GEMM(cublasZgemm_v2, "zgemm", cuDoubleComplex)

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algo) {
  using Function = cublasStatus_t(cublasHandle_t, ...);
  static const auto real = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, "cublasGemmEx"));
  const auto status = real(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                           beta, c, c_type, ldc, compute, algo);
  const char* const half = a_type == CUDA_R_16F ? "/type:f16" : "/type:bf16";
  delay(handle, "gemmex", transa, transb, m, n, k,
        a_type == CUDA_R_32F ? "/compute:tf32/type:f32" : half);
  return status;
}
