#pragma once

#include <cstdint>
#include <string>

#include "core/case.h"

// What cuBLAS's interface makes of a case.
namespace blaswatch {

// cublasSgemm_v2, cublasSgemmStridedBatched_64, cublasGemmBatchedEx and so on. Not for matmul.
std::string cublas_function_of(const Case& call);

Type scalar_type(const Case& call);  // of alpha and beta
Type bias_type(const Case& call);

std::int64_t memory_of(const Case& call);  // bytes of operands and workspace, on all streams

// Up to here every sum of integers is exact, in whatever order and precision cuBLAS may add it.
std::int64_t largest_safe_sum(const Case& call);

}  // namespace blaswatch
