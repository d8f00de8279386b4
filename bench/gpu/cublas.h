#pragma once

#include <cublasLt.h>
#include <cublas_v2.h>

#include "bench/blas_library.h"

namespace blaswatch::bench {

// A function of the loaded cuBLAS, with the type that this build's headers give it.
#define BLASWATCH_CUBLAS(library, name) (library).template function<decltype(name)>(#name)

// A loaded cuBLAS with its handles, which live as long as the process.
struct Cublas {
  Cublas(BlasLibrary loaded, cudaStream_t on_stream);

  BlasLibrary library;
  cudaStream_t stream = nullptr;
  cublasHandle_t handle = nullptr;
  cublasLtHandle_t lt_handle = nullptr;
  double create_us = 0;  // what making the handles took

  // For the calls that follow. This makes the handle forget its workspace.
  void use_stream(cudaStream_t next);
  void use_math_mode(cublasMath_t mode);

  // Throws the CaseFailure that a status means.
  void require(cublasStatus_t status, std::string_view function) const;

 private:
  decltype(&cublasSetStream_v2) set_stream_ = BLASWATCH_CUBLAS(library, cublasSetStream_v2);
  cublasMath_t math_mode_ = CUBLAS_DEFAULT_MATH;
};

Call prepare_classic_call(Cublas& cublas, const Case& call);
Call prepare_lt_call(const Cublas& cublas, const Case& call);

cudaDataType_t cuda_type(Type type);
cublasComputeType_t compute_type(Compute compute);
cublasOperation_t operation(char trans);

}  // namespace blaswatch::bench
