#include "collector/library_choice.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "collector/driver.h"
#include "collector/installed.h"
#include "collector/library_cache.h"
#include "collector/worker.h"
#include "core/error.h"
#include "core/sparse/cudss_release.h"
#include "core/sparse/matrix_files.h"
#include "core/text.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;
using Of = VersionQuery::Of;

struct Found {
  fs::path path;
  Version version;
};

std::optional<Found> newest_of(const std::vector<InstalledLibrary>& libraries,
                               const std::function<bool(const Context&, const Version&)>& fits) {
  std::optional<Found> newest;
  for (const InstalledLibrary& library : libraries) {
    try {
      const Context context = identify(library.path);
      const auto version = Version::parse(value_of(context, key::kBlasVersion));
      if (version && fits(context, *version) && (!newest || *version > newest->version)) {
        newest = {.path = library.path, .version = *version};
      }
    } catch (const Error&) {
      continue;  // a broken installation is no candidate; `blaswatch libs` says what ails it
    }
  }
  return newest;
}

// Known before hundreds of megabytes are fetched.
void require_driver(std::string_view product) {
  if (driver_cuda_major() == 0) {
    throw Error("no NVIDIA driver is loaded: check nvidia-smi, or {}",
                product == kCudss ? kCudssWithoutGpu : "measure a CPU with --lib cpu");
  }
}

fs::path fetch_to_measure(const VersionQuery& query) {
  if (query.of == Of::cudss) {
    cudss_interface(query.version);  // no driver would help one that is unknown
  }
  require_driver(product_of(query));
  return fetch_library(query);
}

// What only fills the cache needs no driver.
fs::path found_or_fetched(const VersionQuery& query, bool only_cached = false) {
  auto libraries = installed_libraries(product_of(query));
  std::erase_if(libraries, [&](const InstalledLibrary& library) {
    return only_cached && library.source != "cache";
  });
  const auto found = newest_of(libraries, [&](const Context& context, const Version&) {
    const auto version = Version::parse(value_of(context, query.context_key()));
    return version && version->is_under(query.version);
  });
  const auto fetch = only_cached ? fetch_library : fetch_to_measure;
  return found ? found->path : fetch(query);
}

// With no driver, as on a cluster's login node, any release will do.
VersionQuery newest_cublas() {
  const int most = driver_cuda_major() == 0 ? INT16_MAX : driver_cuda_major();
  const auto here =
      newest_of(installed_libraries(kCublas),
                [&](const Context&, const Version& own) { return own.parts.front() <= most; });
  VersionQuery newest{.of = Of::cublas, .version = here ? here->version : Version{}};
  try {
    newest.version = std::max(newest.version, newest_published_cublas(most));
  } catch (const Error& problem) {
    if (!here) {
      throw;
    }
    spdlog::warn("{} is the newest on this machine, and {}", newest.text(), problem.what());
  }
  return newest;
}

std::optional<VersionQuery> release_named(const std::string& word) {
  return to_lower(word) == "newest" ? newest_cublas() : VersionQuery::try_parse(word);
}

fs::path library_at(fs::path path, std::string_view product) {
  if (std::error_code absent; !fs::exists(path, absent)) {
    throw Error("--lib {}: no such file or folder; give a path, or a version like {}",
                path.string(), product == kCudss ? "cudss:0.7" : "12.8, or cpu");
  }
  if (path.filename().string().starts_with("python") && !fs::is_directory(path)) {
    path = fs::absolute(path).parent_path().parent_path();
  }
  if (!fs::is_directory(path)) {
    return fs::absolute(path);
  }
  const auto files = libraries_under(path, product);
  if (files.empty()) {
    throw Error("there is no lib{} in {}: see `blaswatch libs`", product, path.string());
  }
  return files.front();
}

bool names_cudss(const std::string& word) {
  const auto query = VersionQuery::try_parse(word);
  return query ? query->of == Of::cudss : is_cudss_file(word);
}

VersionQuery cublas_for(const fs::path& cudss) {
  return {.of = Of::cublas, .version = {{cublas_major_of(cudss)}}};
}

// Few machines have a cuDSS in use, so the default goes further afield than cuBLAS's.
fs::path default_cudss() {
  const auto libraries = installed_libraries(kCudss);
  if (!libraries.empty() && libraries.front().is_in_use) {
    return libraries.front().path;
  }
  const auto found = newest_of(libraries, [](const Context&, const Version& own) {
    cudss_interface(own);  // throws for one that is no candidate
    return true;
  });
  return found ? found->path : fetch_to_measure({.of = Of::cudss, .version = newest_known_cudss()});
}

fs::path find_cudss(const std::string& word) {
  if (word.empty()) {
    return default_cudss();
  }
  if (to_lower(word) == "newest") {
    return found_or_fetched({.of = Of::cudss, .version = newest_known_cudss()});
  }
  const auto query = VersionQuery::try_parse(word);
  if (!names_cudss(word) && (query || to_lower(word) == "cpu")) {
    throw Error("cudss cases need a cuDSS, which --lib {} is not: give one like cudss:0.7", word);
  }
  return query ? found_or_fetched(*query) : library_at(word, kCudss);
}

std::string choose_cudss(const std::string& word) {
  const fs::path cudss = find_cudss(word);
  if (!is_cudss_file(cudss)) {
    throw Error("cudss cases need a libcudss.so, which --lib {} is not: see `blaswatch libs`",
                word);
  }
  if (!offer_cublas_to(cudss)) {
    try {
      const Worker with_its_own(cudss, std::nullopt);
    } catch (const Error&) {
      require_driver(kCudss);
      fetch_library(cublas_for(cudss));
      offer_cublas_to(cudss);
    }
  }
  return cudss;
}

}  // namespace

std::string choose_library(const std::string& word) {
  if (word.empty()) {
    const auto libraries = installed_libraries(kCublas);
    if (libraries.empty() || !libraries.front().is_in_use) {
      throw Error(
          "programs here would find no cuBLAS: give --lib VERSION, --lib PATH or --lib cpu");
    }
    return libraries.front().path;
  }
  if (to_lower(word) == "cpu") {
    return "cpu";
  }
  if (names_cudss(word)) {
    throw Error("--lib {} runs only cudss cases: `blaswatch run` those, or give a cuBLAS", word);
  }
  if (to_lower(word) == "newest") {
    require_driver(kCublas);  // which that is depends on the driver
  }
  const auto release = release_named(word);
  return release ? found_or_fetched(*release) : library_at(word, kCublas);
}

std::vector<std::string> choose_libraries(const std::vector<std::string>& words,
                                          const std::vector<std::string>& cases) {
  const bool is_cudss = are_solver_names(cases);
  if (is_cudss) {
    require_matrices(cases);
  }
  std::vector<std::string> libraries(words.size());
  std::ranges::transform(words, libraries.begin(), is_cudss ? choose_cudss : choose_library);
  return libraries;
}

std::string default_suite_for(const std::vector<std::string>& words) {
  return std::ranges::any_of(words, names_cudss) ? "cudss" : "default";
}

std::vector<fs::path> fill_cache(const std::string& word) {
  const auto release = release_named(word);
  std::vector paths{found_or_fetched(release ? *release : VersionQuery::parse(word), true)};
  if (is_cudss_file(paths.front())) {
    paths.push_back(found_or_fetched(cublas_for(paths.front()), true));
  }
  return paths;
}

}  // namespace blaswatch
