#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace blaswatch {

inline constexpr std::string_view kCublasFile = "libcublas.so";
inline constexpr std::string_view kCublasLtFile = "libcublasLt.so";

// What to load for a library, in order. A cuBLAS comes after the libcublasLt beside it, since the
// loader would otherwise take that of whichever release it finds first.
std::vector<std::filesystem::path> files_to_load(const std::filesystem::path& library);

}  // namespace blaswatch
