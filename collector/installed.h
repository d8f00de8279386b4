#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.h"

namespace blaswatch {

struct InstalledLibrary {
  std::filesystem::path path;  // with links resolved
  std::string source;          // toolkit, conda, pip, cache or system
  bool is_in_use = false;      // programs here could load it without being told to
};

// A product's files in a toolkit, a conda or Python environment, or a plain folder.
std::vector<std::filesystem::path> libraries_under(const std::filesystem::path& folder,
                                                   std::string_view product);

// Every build found on this machine, the one that programs here would load first.
std::vector<InstalledLibrary> installed_libraries(std::string_view product);

// Offers workers one of this machine's cuBLAS builds, in case the loader finds none for this cuDSS.
// False if none fits.
bool offer_cublas_to(const std::filesystem::path& cudss);

// Its blas_library, blas_version and cuda_version. Needs no driver; throws an Error if the
// library does not load.
Context identify(const std::filesystem::path& library);

}  // namespace blaswatch
