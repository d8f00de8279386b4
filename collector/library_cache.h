#pragma once

#include <filesystem>
#include <string_view>

#include "core/version.h"

namespace blaswatch {

// BLASWATCH_CACHE, or blaswatch in the user's cache folder; under it, PRODUCT/VERSION/.
std::filesystem::path library_cache_folder(std::string_view product);

// Fetches the newest cuBLAS or cuDSS that `query` names from conda-forge, with whichever of
// micromamba, mamba and conda is on PATH, and gives its path in the cache. Throws Error.
std::filesystem::path fetch_library(const VersionQuery& query);

// The newest cuBLAS on conda-forge of a CUDA up to `cuda_major`. Throws Error.
Version newest_published_cublas(int cuda_major);

// kCublas or kCudss. Throws an Error for a driver's version.
std::string_view product_of(const VersionQuery& query);

}  // namespace blaswatch
