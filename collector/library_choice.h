#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace blaswatch {

// What `--lib` means for cases of a BLAS, as `blaswatch-bench --lib` takes it: `cpu`, or a
// library's path. A version that is not on the machine is fetched. "" is the cuBLAS that programs
// here would load, and `newest` the newest that the driver can run.
std::string choose_library(const std::string& word);

// Likewise for any run: where its cases are cuDSS's, each word is a cuDSS, with a cuBLAS found for
// it. Throws an Error if cases and libraries do not go together, or a case's matrix is missing.
std::vector<std::string> choose_libraries(const std::vector<std::string>& words,
                                          const std::vector<std::string>& cases);

// The built-in suite for a run that names libraries but no case.
std::string default_suite_for(const std::vector<std::string>& words);

// The paths of a release and of what it needs, all in the cache: fetched if they are not there.
std::vector<std::filesystem::path> fill_cache(const std::string& word);

}  // namespace blaswatch
