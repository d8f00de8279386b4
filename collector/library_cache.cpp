#include "collector/library_cache.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <cstdlib>

#include "collector/installed.h"
#include "collector/interrupt.h"
#include "collector/program.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/sparse/cudss_release.h"
#include "core/text.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

// In the cache, so that a finished release moves into place in one step.
class Scratch {
 public:
  explicit Scratch(const fs::path& cache) {
    std::error_code problem;
    fs::create_directories(cache, problem);
    std::string name = cache / "fetching-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw Error("cannot write in {}: {}; set BLASWATCH_CACHE to another folder", cache.string(),
                  std::generic_category().message(errno));
    }
    path_ = name;
  }
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  fs::path operator/(const char* name) const { return path_ / name; }

 private:
  fs::path path_;
};

using Words = std::vector<std::string>;

// conda-forge numbers a package as its library numbers itself.
Words package_specs(const VersionQuery& query) {
  if (query.of == VersionQuery::Of::cudss) {
    cudss_interface(query.version);  // or there is no use in fetching it
    // Every release has a build for CUDA 12: so all run on one cuBLAS, and under older drivers too.
    return {"libcudss=" + query.version.text(), "cuda-version=12"};
  }
  if (query.of == VersionQuery::Of::cublas) {
    return {"libcublas=" + query.version.text()};
  }
  std::vector<std::string> versions;
  for (const Release& release : known_releases()) {
    if (release.cuda.is_under(query.version)) {
      versions.push_back(release.cublas.text());
    }
  }
  if (versions.empty()) {
    throw Error("{} is no release that blaswatch knows: give a cuBLAS number, as in cublas:13.1",
                query.text());
  }
  return {fmt::format("libcublas[version='{}']", fmt::join(versions, "|"))};
}

// Has a conda client make an environment in `scratch`, and gives what it printed.
std::string create(const std::string& what, const Words& arguments, const Scratch& scratch) {
  for (const char* tool : {"micromamba", "mamba", "conda"}) {
    Words command{tool,        "create",
                  "--yes",     "--quiet",
                  "--no-deps", "--override-channels",
                  "--channel", "conda-forge",
                  "--prefix",  scratch / "prefix"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const ProgramRun run = run_program(command, {{"CONDA_PKGS_DIRS", scratch / "packages"},
                                                 {"CONDA_REGISTER_ENVS", "false"},
                                                 {"MAMBA_REGISTER_ENVS", "false"}});
    if (InterruptWatch::interrupted_with_child(run.status)) {
      throw Interrupted();
    }
    if (run.started && run.status == 0) {
      return run.output;
    }
    if (run.started) {
      throw Error("{} could not fetch {} ({}): pick another release, or give --lib PATH", tool,
                  what, trim(split(trim(run.output), '\n').back()));
    }
  }
  throw Error(
      "fetching {} needs micromamba, mamba or conda on PATH: install one, or give --lib PATH",
      what);
}

}  // namespace

fs::path library_cache_folder(std::string_view product) {
  if (const fs::path own = environment_value("BLASWATCH_CACHE"); !own.empty()) {
    return fs::absolute(own / product);
  }
  const fs::path shared = environment_value("XDG_CACHE_HOME");
  return fs::absolute((shared.empty() ? fs::path(environment_value("HOME")) / ".cache" : shared) /
                      "blaswatch" / product);
}

fs::path fetch_library(const VersionQuery& query) {
  const std::string_view product = product_of(query);
  const Words specs = package_specs(query);
  const InterruptWatch watch;  // Ctrl-C ends the download, and the scratch folder is removed
  const Scratch scratch(library_cache_folder(product));
  spdlog::info("Fetching {}{} from conda-forge (about {} MB)",
               query.of == VersionQuery::Of::cuda ? "the cuBLAS of " : "", query.text(),
               product == kCudss ? 60 : 400);
  create(query.text(), specs, scratch);
  const auto files = libraries_under(scratch / "prefix", product);
  if (files.empty()) {
    throw Error("the package for {} holds no lib{}: give --lib PATH", query.text(), product);
  }
  const fs::path& library = files.front();
  const fs::path folder =
      library_cache_folder(product) / value_of(identify(library), key::kBlasVersion);
  std::error_code problem;
  fs::rename(library.parent_path(), folder, problem);
  // Another job may have fetched the same release meanwhile.
  if (!fs::exists(folder / library.filename())) {
    throw Error("cannot fill {}: {}; remove it", folder.string(), problem.message());
  }
  return folder / library.filename();
}

Version newest_published_cublas(int cuda_major) {
  const InterruptWatch watch;
  const Scratch scratch(library_cache_folder(kCublas));
  const std::string plan =
      create("the newest cuBLAS",
             {"--dry-run", "--json", fmt::format("libcublas<{}", cuda_major + 1)}, scratch);
  // The clients lay their plans out differently, but all have "libcublas-VERSION-BUILD".
  for (const auto text : split(plan, '"')) {
    const auto pieces = split(text, '-');
    if (const auto version = Version::parse(pieces.size() == 3 ? pieces[1] : "");
        version && pieces[0] == "libcublas") {
      return *version;
    }
  }
  throw Error("conda-forge names no cuBLAS for CUDA {}: give --lib VERSION", cuda_major);
}

std::string_view product_of(const VersionQuery& query) {
  if (query.of == VersionQuery::Of::driver) {
    throw Error("a driver is not a library: give a CUDA, cuBLAS or cuDSS version");
  }
  return query.of == VersionQuery::Of::cudss ? kCudss : kCublas;
}

}  // namespace blaswatch
