#include "collector/installed.h"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "collector/library_cache.h"
#include "collector/program.h"
#include "collector/worker.h"
#include "core/context.h"
#include "core/environment.h"
#include "core/sparse/cudss_release.h"
#include "core/text.h"
#include "core/version.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

std::string file_stem(std::string_view product) { return fmt::format("lib{}.so.", product); }

// As much of its version as a file's name tells.
Version version_in_name(const fs::path& library, std::string_view product) {
  const std::string file = library.filename();
  const std::string stem = file_stem(product);
  return Version::parse(file.starts_with(stem) ? file.substr(stem.size()) : "").value_or(Version{});
}

// What matches `pattern` under `folder`, whose own name is taken literally.
std::vector<fs::path> matches(const fs::path& folder, std::string_view pattern) {
  if (folder.empty()) {
    return {};
  }
  std::string whole;
  for (const char c : folder.string()) {
    whole += c == '/' ? "/" : std::string{'\\', c};
  }
  whole.append("/").append(pattern);
  glob_t found{};
  glob(whole.c_str(), GLOB_BRACE, nullptr, &found);  // NOLINT(concurrency-mt-unsafe): only with ~
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

std::vector<fs::path> folders_in(std::string_view list, char separator) {
  const auto folders = split(list, separator);
  return {folders.begin(), folders.end()};
}

// The folders of ld.so's cache that hold the product.
std::vector<fs::path> loader_folders(std::string_view product) {
  std::vector<fs::path> folders;
  const std::string cache = run_program({"/sbin/ldconfig", "-p"}).output;
  for (const auto line : split(cache, '\n')) {
    if (trim(line).starts_with(file_stem(product))) {
      folders.push_back(fs::path(line.substr(line.find('/'))).parent_path());
    }
  }
  return folders;
}

std::vector<fs::path> conda_environments() {
  const fs::path list = fs::path(environment_value("HOME")) / ".conda/environments.txt";
  std::error_code absent;
  return fs::exists(list, absent) ? folders_in(read_file(list), '\n') : std::vector<fs::path>();
}

// The environments of the `python` and `nvcc` that a shell would run.
std::vector<fs::path> prefixes_on_path() {
  std::vector<fs::path> prefixes;
  for (const fs::path& folder : folders_in(environment_value("PATH"), ':')) {
    if (!matches(folder, "{python3,nvcc}").empty()) {
      prefixes.push_back(folder.parent_path());
    }
  }
  return prefixes;
}

std::string source_of(const fs::path& library, std::string_view product) {
  if (library.parent_path().parent_path() == fs::weakly_canonical(library_cache_folder(product))) {
    return "cache";
  }
  if (library.string().find("-packages/") != std::string::npos) {
    return "pip";
  }
  std::error_code absent;
  for (fs::path above = library.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::exists(above / "conda-meta", absent)) {
      return "conda";
    }
  }
  return library.string().starts_with("/usr/lib") ? "system" : "toolkit";
}

}  // namespace

std::vector<fs::path> libraries_under(const fs::path& folder, std::string_view product) {
  std::vector<fs::path> files;
  for (const fs::path& match :
       matches(folder,
               "{{lib/python*/{site,dist}-packages/,}nvidia/*/lib/,,lib64/,lib/,targets/*/lib/}" +
                   file_stem(product) + "[0-9]*")) {
    std::error_code dangling;
    const fs::path file = fs::canonical(match, dangling);
    if (!dangling && std::ranges::find(files, file) == files.end()) {
      files.push_back(file);
    }
  }
  return files;
}

std::vector<InstalledLibrary> installed_libraries(std::string_view product) {
  std::vector<InstalledLibrary> libraries;
  const auto search = [&](const std::vector<fs::path>& folders, bool in_use) {
    for (const fs::path& folder : folders) {
      for (const fs::path& file : libraries_under(folder, product)) {
        if (std::ranges::find(libraries, file, &InstalledLibrary::path) == libraries.end()) {
          libraries.push_back(
              {.path = file, .source = source_of(file, product), .is_in_use = in_use});
        }
      }
    }
  };
  const fs::path home = environment_value("HOME");
  search(folders_in(environment_value("LD_LIBRARY_PATH"), ':'), true);
  search({environment_value("VIRTUAL_ENV"), environment_value("CONDA_PREFIX")}, true);
  search(loader_folders(product), true);
  search({environment_value("CUDA_HOME"), environment_value("CUDA_PATH"), "/usr/local/cuda"}, true);
  search(prefixes_on_path(), true);
  search(matches("/", "{usr/local/cuda-*,opt/cuda*,opt/nvidia/hpc_sdk/*/*/math_libs/*}"), false);
  search({home / ".local", "/usr/local"}, false);
  search(matches(".", "{.venv,venv}"), false);
  search(matches(home, "{.virtualenvs,.pyenv/versions}/*"), false);
  search(conda_environments(), false);
  search(matches(library_cache_folder(product), "[0-9]*"), false);
  return libraries;
}

bool offer_cublas_to(const fs::path& cudss) {
  const int major = cublas_major_of(cudss);
  const std::string variable = spare_cublas_variable(major);
  if (!environment_value(variable.c_str()).empty()) {
    return true;
  }
  auto fitting = installed_libraries(kCublas);
  const auto version = [](const InstalledLibrary& one) {
    return version_in_name(one.path, kCublas);
  };
  std::erase_if(fitting,
                [&](const InstalledLibrary& one) { return !version(one).is_under({{major}}); });
  if (fitting.empty()) {
    return false;
  }
  const InstalledLibrary& cublas =
      fitting.front().is_in_use ? fitting.front() : *std::ranges::max_element(fitting, {}, version);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): libraries are chosen before threads start
  return setenv(variable.c_str(), cublas.path.c_str(), 1) == 0;
}

Context identify(const fs::path& library) {
  const bool is_cudss = is_cudss_file(library);
  const std::string_view product = is_cudss ? kCudss : kCublas;
  const Version version = version_in_name(library, product);
  if (version.parts.size() != (is_cudss ? 3 : 4)) {
    if (is_cudss) {
      offer_cublas_to(library);
    }
    return Worker(library, std::nullopt).greeting().context;
  }
  Context context{{key::kBlasLibrary, std::string(product)}, {key::kBlasVersion, version.text()}};
  override_context(context, {});
  return context;
}

}  // namespace blaswatch
