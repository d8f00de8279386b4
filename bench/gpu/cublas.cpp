#include "bench/gpu/cublas.h"

#include <fmt/format.h>

#include <array>

#include "bench/probe/samples.h"

namespace blaswatch::bench {

Cublas::Cublas(BlasLibrary loaded, cudaStream_t on_stream) : library(std::move(loaded)) {
  create_us = probe::host_time_us([&] {
    require(BLASWATCH_CUBLAS(library, cublasCreate_v2)(&handle), "cublasCreate");
    require(BLASWATCH_CUBLAS(library, cublasLtCreate)(&lt_handle), "cublasLtCreate");
  });
  use_stream(on_stream);
}

void Cublas::use_stream(cudaStream_t next) {
  require(set_stream_(handle, next), "cublasSetStream");
  stream = next;
}

void Cublas::use_math_mode(cublasMath_t mode) {
  if (mode != math_mode_) {
    require(BLASWATCH_CUBLAS(library, cublasSetMathMode)(handle, mode), "cublasSetMathMode");
    math_mode_ = mode;
  }
}

void Cublas::require(cublasStatus_t status, std::string_view function) const {
  auto kind = Failure::Kind::error;
  switch (status) {
    case CUBLAS_STATUS_SUCCESS:
      return;
    case CUBLAS_STATUS_NOT_SUPPORTED:
    case CUBLAS_STATUS_ARCH_MISMATCH:
    // A case is well formed, so this is how a release refuses an option that it does not know.
    case CUBLAS_STATUS_INVALID_VALUE:
      kind = Failure::Kind::unsupported;
      break;
    case CUBLAS_STATUS_ALLOC_FAILED:
      kind = Failure::Kind::out_of_memory;
      break;
    default:
      break;
  }
  throw CaseFailure(kind, fmt::format("{} gave {}", function,
                                      BLASWATCH_CUBLAS(library, cublasGetStatusName)(status)));
}

cudaDataType_t cuda_type(Type type) {
  constexpr std::array kTypes{CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_64F,     CUDA_C_32F,
                              CUDA_C_64F, CUDA_R_8I,   CUDA_R_32I, CUDA_R_8F_E4M3, CUDA_R_8F_E5M2};
  return kTypes.at(static_cast<size_t>(type));
}

cublasComputeType_t compute_type(Compute compute) {
  constexpr std::array kTypes{CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_64F,
                              CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32F_FAST_TF32};
  return kTypes.at(static_cast<size_t>(compute));
}

cublasOperation_t operation(char trans) {
  if (trans == 'N') {
    return CUBLAS_OP_N;
  }
  return trans == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
}

}  // namespace blaswatch::bench
