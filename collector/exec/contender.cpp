#include "collector/exec/contender.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "analysis/release.h"
#include "collector/driver.h"
#include "collector/installed.h"
#include "collector/interrupt.h"
#include "collector/worker.h"
#include "core/environment.h"
#include "core/error.h"
#include "core/program_digest.h"
#include "core/text.h"
#include "core/timers.h"

namespace blaswatch::exec {
namespace {

constexpr const char* kExecutable = "executable";

void forget_library(Context& context) {
  for (const char* name :
       {key::kBlasLibrary, key::kBlasVersion, key::kCudaVersion, key::kBlasPath}) {
    context.erase(name);
  }
}

// A program takes the first GPU that it sees.
std::string visible_device(int device) {
  const std::string visible = environment_value("CUDA_VISIBLE_DEVICES");
  const auto cards = split(visible, ',');
  if (!visible.empty() && std::cmp_greater_equal(device, cards.size())) {
    throw Error("there is no GPU {}: --device takes 0 to {} here", device, cards.size() - 1);
  }
  return visible.empty() ? std::to_string(device) : std::string(cards[device]);
}

}  // namespace

Contender::Contender(const BenchmarkProgram& program, const std::string& library, int device)
    : program_(&program), device_(device) {
  if (library.empty()) {
    linkage_ = own_linkage(program);
    try {
      library_ = linkage_.library.empty() ? Context() : identify(linkage_.library);
    } catch (const Error& problem) {
      spdlog::warn("Its BLAS has no name in the report: {}", problem.what());
    }
  } else {
    library_ = identify(library);
    if (value_of(library_, key::kBlasLibrary) == kCudss) {
      throw Error("--exec can change a program's BLAS, but not its cuDSS: leave out --lib");
    }
    const std::string path = library == "cpu" ? library_[key::kBlasPath] : library;
    linkage_ = linkage_with(program, path, folder_.path());
    is_cpu_by_choice_ = value_of(library_, key::kBlasLibrary) != kCublas;
  }
  if (!library_.empty()) {
    library_.emplace(key::kBlasPath, linkage_.library);
  }
  is_on_gpu_ = linkage_.probe.times_gpu || value_of(library_, key::kBlasLibrary) == kCublas;
  if (device > 0) {
    linkage_.environment["CUDA_VISIBLE_DEVICES"] = visible_device(device);
  }
  if (!linkage_.probe.describes) {
    machine_ = machine();
  }
  spdlog::info("Measuring {}{}", program.path(),
               library_.empty() ? ""
                                : fmt::format(" with {}, from {}", library_label(library_),
                                              linkage_.library.string()));
}

Attempt Contender::run(std::span<const std::string> names) {
  const ScratchFolder logs;
  Environment environment = linkage_.environment;
  if (!is_on_gpu_) {  // as far as is known: the CUDA runtime is mostly linked statically
    log_searches(environment, logs.path());
  }
  Attempt attempt = program_->run(names, environment);
  const bool turns_to_gpu = looked_for_driver(logs.path());
  if (turns_to_gpu) {
    is_on_gpu_ = true;
    machine_.reset();
  }
  if (!attempt.context.empty() && (context_.empty() || turns_to_gpu)) {
    describe(attempt.context);
  }
  return attempt;
}

// What a program reports by itself may be no more than Google Benchmark's own keys.
void Contender::describe(Context reported) {
  reported.erase(key::kDate);
  reported.emplace(key::kProgram, std::filesystem::path(program_->path()).filename());
  reported.emplace(key::kTimer,
                   linkage_.probe.times_gpu ? timer::kCuptiSpan : timer::kGoogleBenchmark);
  try {
    // Google Benchmark names the real program, even behind a script.
    reported[kProgramDigest] = program_digest(value_of(reported, kExecutable));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it was found on PATH, or elsewhere
  }
  reported[kExecutable] = program_->path();
  if (!library_.empty()) {
    forget_library(reported);
    reported.insert(library_.begin(), library_.end());
  }
  if (is_on_gpu_ && value_of(reported, key::kGpu).ends_with("(CPU)")) {
    reported.erase(key::kGpu);
  }
  if (!reported.contains(key::kGpu) && !machine_ && !InterruptWatch::interrupted()) {
    machine_ = machine();
  }
  reported.merge(machine_.value_or(Context()));
  context_ = std::move(reported);
}

std::optional<WorkerMessage> Contender::look_at_gpu() const {
  if (!is_on_gpu_ || driver_cuda_major() == 0) {
    return std::nullopt;
  }
  try {
    return Worker(some_cublas(), device_).perform({}, {}, {});
  } catch (const Error&) {  // the program may run where our own worker does not
    return std::nullopt;
  }
}

std::string Contender::some_cublas() const {
  if (value_of(library_, key::kBlasLibrary) == kCublas) {
    return linkage_.library;
  }
  const auto installed = installed_libraries(kCublas);
  return installed.empty() ? "" : installed.front().path;
}

// From a worker of our own, which needs some library to start with.
Context Contender::machine() const {
  const bool has_driver = is_on_gpu_ && driver_cuda_major() > 0;
  if (is_on_gpu_ && !has_driver && !is_cpu_by_choice_) {
    throw Error("{} needs a GPU, but no NVIDIA driver is loaded: check nvidia-smi",
                program_->path());
  }
  const std::string cpu_blas = library_.empty() ? "cpu" : linkage_.library.string();
  const std::string library = has_driver ? some_cublas() : cpu_blas;
  try {
    Context context = Worker(library, has_driver ? device_ : 0).greeting().context;
    forget_library(context);
    return context;
  } catch (const Error& problem) {
    if (has_driver && !library.empty()) {
      throw Error("{} needs a GPU, but {}", program_->path(), problem.what());
    }
    spdlog::warn("The report names no device: give --set gpu=NAME");
    return {};
  }
}

}  // namespace blaswatch::exec
