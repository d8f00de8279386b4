#include "collector/exec/linkage.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/cublas_files.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/scratch_folder.h"
#include "core/text.h"

namespace blaswatch::exec {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 8> kBlasFiles{"libcublas",    "libopenblas", "libblas.",
                                                     "libcblas",     "libblis",     "libmkl",
                                                     "libflexiblas", "libnvpl_blas"};

struct Binding {
  fs::path user;
  fs::path provider;
  std::string symbol;

  [[nodiscard]] bool is_cublas() const { return symbol.starts_with("cublas"); }
};

// cublasSgemm_v2, cblas_sgemm or sgemm_.
bool is_blas_symbol(std::string_view symbol) {
  return symbol.starts_with("cublas") || symbol.starts_with("cblas_") ||
         (symbol.find_first_of("sdczi") == 0 && symbol.find('_') == symbol.size() - 1);
}

bool is_named_as_blas(const fs::path& file) {
  const std::string name = file.filename();
  return std::ranges::any_of(kBlasFiles, [&](auto start) { return name.starts_with(start); });
}

// One file for each process.
std::string logs_in(const fs::path& folder) {
  std::string text;
  for (const auto& file : fs::directory_iterator(folder)) {
    text += read_file(file);
  }
  return text;
}

// Takes `line` past the first `mark`, and gives what stood before it.
std::string_view take_until(std::string_view& line, std::string_view mark) {
  const auto before = line.substr(0, line.find(mark));
  line.remove_prefix(std::min(line.size(), before.size() + mark.size()));
  return before;
}

struct Bindings {
  Ending ending;
  std::vector<Binding> to_blas;  // from outside any BLAS
  ProbeUse probe;
};

// From lines like: binding file ./program [0] to /lib/libblas.so.3 [0]: normal symbol `sgemm_'
Bindings bindings_of(const BenchmarkProgram& program, Environment environment,
                     const std::set<fs::path>& preloaded) {
  const ScratchFolder logs;
  environment.insert(
      {{"LD_BIND_NOW", "1"}, {"LD_DEBUG", "bindings"}, {"LD_DEBUG_OUTPUT", logs.path() / "log"}});
  Bindings found{.ending = program.list(std::move(environment))};
  const auto is_blas = [&](const fs::path& file) {
    return preloaded.contains(file) || is_named_as_blas(file);
  };
  const std::string log = logs_in(logs.path());
  for (std::string_view line : split(log, '\n')) {
    take_until(line, "binding file ");
    const auto user = take_until(line, " [0] to ");
    const auto provider = take_until(line, " [0]: normal symbol `");
    const auto symbol = take_until(line, "'");
    found.probe.describes |= symbol == "blaswatch_describe";
    found.probe.times_gpu |= symbol == "blaswatch_time_gpu";
    if (is_blas_symbol(symbol) && is_blas(provider) && !is_blas(user) &&
        user.find("libblaswatch_probe") == std::string_view::npos) {
      found.to_blas.push_back({user, provider, std::string(symbol)});
    }
  }
  return found;
}

[[noreturn]] void refuse(const BenchmarkProgram& program, const fs::path& library,
                         const Binding& stray) {
  if (stray.is_cublas()) {
    throw Error(
        "{} is linked to {}, and {} is of another major release: build the program once "
        "with each major CUDA, run each with --out, and compare the two files",
        program.path(), stray.provider.filename().string(), library.string());
  }
  throw Error("{} would still take {} from {}, since {} lacks it: choose another --lib",
              program.path(), stray.symbol, stray.provider.string(), library.string());
}

}  // namespace

Linkage own_linkage(const BenchmarkProgram& program) {
  const Bindings found = bindings_of(program, {}, {});
  // libcublas, then libcublasLt, then the others.
  const auto best = std::ranges::min_element(found.to_blas, {}, [](const Binding& binding) {
    return std::pair(!binding.is_cublas(), binding.symbol.starts_with("cublasLt"));
  });
  if (best == found.to_blas.end()) {
    return {.probe = found.probe};
  }
  fs::path library = fs::canonical(best->provider);
  if (std::string name = library.filename(); name.starts_with(kCublasLtFile)) {
    library.replace_filename(name.replace(0, kCublasLtFile.size(), kCublasFile));
  }
  return {.library = library, .probe = found.probe};
}

Linkage linkage_with(const BenchmarkProgram& program, const fs::path& library,
                     const fs::path& folder) {
  // A preloaded library stands in for any of its name. The list has no way to quote a space, so it
  // goes by links: to the folders, which keeps what a library finds beside itself.
  fs::create_directories(folder);
  std::string list;
  std::set<fs::path> preloaded;
  for (const fs::path& file : files_to_load(library)) {
    const fs::path link = folder / std::to_string(preloaded.size());
    fs::create_directory_symlink(file.parent_path(), link);
    list += preloaded.insert(link / file.filename()).first->string() + ' ';
  }
  const bool is_cublas = preloaded.size() > 1;
  // Behind the user's own, since a sanitizer's runtime must come first.
  const Environment environment{{"LD_PRELOAD", environment_value("LD_PRELOAD") + ' ' + list}};
  Bindings found = bindings_of(program, environment, preloaded);
  if (found.ending.failure) {
    throw Error("{} does not start with {} ({}): choose another --lib", program.path(),
                library.string(), found.ending.explanation());
  }
  std::erase_if(found.to_blas, [&](const Binding& call) { return call.is_cublas() != is_cublas; });
  if (found.to_blas.empty()) {
    throw Error(
        "{} takes no function from a shared {}, so --lib would change nothing: link it "
        "dynamically (not statically, nor by dlopen), or leave out --lib",
        program.path(), is_cublas ? "cuBLAS" : "CPU BLAS");
  }
  for (const Binding& call : found.to_blas) {
    if (!preloaded.contains(call.provider)) {
      refuse(program, library, call);
    }
  }
  return {environment, library, found.probe};
}

void log_searches(Environment& environment, const fs::path& folder) {
  environment.insert({{"LD_DEBUG", "libs"}, {"LD_DEBUG_OUTPUT", folder / "log"}});
}

bool looked_for_driver(const fs::path& folder) {
  return logs_in(folder).find("find library=libcuda.so") != std::string::npos;
}

}  // namespace blaswatch::exec
