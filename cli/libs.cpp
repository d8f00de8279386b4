#include <fmt/format.h>

#include <memory>

#include "cli/commands.h"
#include "collector/installed.h"
#include "collector/library_choice.h"
#include "core/error.h"
#include "core/sparse/cudss_release.h"

namespace blaswatch::cli {
namespace {

// The release of CUDA that ships a cuBLAS, or the major one that a cuDSS is built for.
std::string cuda_of(const InstalledLibrary& library, const Context& context) {
  return is_cudss_file(library.path) ? std::to_string(cublas_major_of(library.path))
                                     : std::string(value_of(context, key::kCudaVersion));
}

void print_table(std::string_view title, const std::vector<InstalledLibrary>& libraries) {
  constexpr const char* kRow = "{} {:<11} {:<7} {:<8} {}";
  if (!libraries.empty()) {
    fmt::println(kRow, ' ', title, "CUDA", "from", "path");
  }
  for (const InstalledLibrary& library : libraries) {
    Context context;
    std::string cuda;
    std::string path = library.path;
    try {
      context = identify(library.path);
      cuda = cuda_of(library, context);
      if (is_cudss_file(library.path)) {
        cudss_interface(Version::parse(value_of(context, key::kBlasVersion)).value_or(Version{}));
      }
    } catch (const Error& problem) {
      path += fmt::format(" ({})", problem.what());
    }
    const bool is_default = &library == &libraries.front() && library.is_in_use;
    fmt::println(kRow, is_default ? '*' : ' ', value_of(context, key::kBlasVersion), cuda,
                 library.source, path);
  }
}

void list_libraries() {
  const auto cublas = installed_libraries(kCublas);
  if (cublas.empty()) {
    fmt::println(stderr, "No cuBLAS found. `blaswatch libs fetch 13.0` gets one.");
  }
  print_table("cuBLAS", cublas);
  print_table("cuDSS", installed_libraries(kCudss));
}

}  // namespace

void add_libs_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand(
      "libs", "List this machine's cuBLAS and cuDSS builds; * marks those that programs here load");
  command.footer("Example: blaswatch libs");
  on_run(command, [&command] {
    if (command.get_subcommands().empty()) {
      list_libraries();
    }
    return ExitStatus::fine;
  });

  auto versions = std::make_shared<std::vector<std::string>>();
  CLI::App& fetch = *command.add_subcommand(
      "fetch", "Fill the cache (BLASWATCH_CACHE) from conda-forge, for nodes with no network");
  fetch.add_option("VERSION", *versions, "Such as 12.8, cublas:13.1, cudss:0.7 or newest")
      ->required();
  fetch.footer("Example: blaswatch libs fetch 12.8 13.0 cudss:0.7");
  on_run(fetch, [versions] {
    for (const std::string& version : *versions) {
      for (const std::filesystem::path& path : fill_cache(version)) {
        fmt::println("{}", path.string());
      }
    }
    return ExitStatus::fine;
  });
}

}  // namespace blaswatch::cli
