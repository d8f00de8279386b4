#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/version.h"

namespace blaswatch {

// The way out where there is no driver: no CPU stands in for cuDSS.
inline constexpr const char* kCudssWithoutGpu = "run cudss cases on a machine with an NVIDIA GPU";

// The context keys of the cuBLAS that a cuDSS ran on.
namespace key {
inline constexpr const char* kCublasVersion = "cublas_version";
inline constexpr const char* kCublasPath = "cublas_path";
}  // namespace key

// The enumerators that cuDSS renumbers from one minor release to the next.
struct CudssInterface {
  int minor = 0;                                                // of release 0.x
  int analysis = 0, factorization = 0, solve = 0;               // cudssPhase_t
  std::optional<int> matching;                                  // cudssConfigParam_t
  int refinement_steps = 0, hybrid_mode = 0, hybrid_limit = 0;  // likewise
};

// Throws an Error for a release whose interface is not known: a guess could time the wrong thing.
const CudssInterface& cudss_interface(const Version& release);
Version newest_known_cudss();

bool is_cudss_file(const std::filesystem::path& library);

// The major number of the cuBLAS that a library is linked with: its CUDA's. Throws Error.
int cublas_major_of(const std::filesystem::path& library);
// The environment variable that names a cuBLAS for a cuDSS whose own the loader does not find.
std::string spare_cublas_variable(int major);

}  // namespace blaswatch
