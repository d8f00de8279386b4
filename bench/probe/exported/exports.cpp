// The C side of blaswatch/probe.h.
#include <blaswatch/probe_abi.h>
#include <dlfcn.h>

#include <cerrno>

#include "bench/probe/blas_context.h"
#include "bench/probe/exported/own_work.h"
#include "bench/probe/host.h"
#include "core/error.h"
#include "core/launch.h"
#include "core/timers.h"

namespace blaswatch::probe {
namespace {

constexpr size_t kMostLabelBytes = 64 << 10;

// Of the BLAS that the program's calls reach; cuBLAS, if it has both kinds.
Context loaded_blas() {
  for (const char* symbol : {"cublasGetProperty", "cublasLtGetProperty", "sgemm_"}) {
    Dl_info file{};
    if (void* const address = dlsym(RTLD_DEFAULT, symbol);
        address != nullptr && dladdr(address, &file) != 0) {
      return blas_context(SharedLibrary(file.dli_fname));
    }
  }
  return {};
}

Context program_context(bool times_gpu) {
  Context context = host_context();
  context.erase(key::kHostName);  // Google Benchmark writes its own
  context[key::kFormat] = "1";
  context[key::kProgram] = program_invocation_short_name;
  context[key::kTimer] = times_gpu ? timer::kCuptiSpan : timer::kGoogleBenchmark;
  try {
    context.merge(loaded_blas());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): linked statically, so it has no file
  }
  if (!times_gpu && value_of(context, key::kBlasLibrary) != "cublas") {
    context[key::kGpu] = cpu_model() + " (CPU)";
    return context;
  }
  try {
    context.merge(current_gpu());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): each time_gpu() will say why
  }
  return context;
}

// A whole solver's launches would not fit, so a long list is cut short.
std::string label_of(std::span<const Launch> launches) {
  std::string label = format_launches(launches);
  if (label.size() > kMostLabelBytes) {
    const size_t end = label.rfind(';', kMostLabelBytes);
    label.resize(end == std::string::npos ? 0 : end);
  }
  return label;
}

}  // namespace
}  // namespace blaswatch::probe

void blaswatch_describe(bool times_gpu, BlaswatchTake take, void* answers) {
  try {
    for (const auto& [name, value] : blaswatch::probe::program_context(times_gpu)) {
      take(answers, name.c_str(), value.c_str(), 0);
    }
  } catch (const std::exception& problem) {
    take(answers, "context_error", problem.what(), 0);
  }
}

void blaswatch_time_gpu(BlaswatchWork call, void* work, CUstream_st* const* streams,
                        std::size_t stream_count, BlaswatchTake take, void* answers) {
  namespace probe = blaswatch::probe;
  const probe::OwnTiming timing =
      probe::time_own_work([&] { return call(work); }, {streams, stream_count});
  if (timing.failure) {
    take(answers, "error", timing.failure->message().c_str(), 0);
  }
  if (timing.round) {
    take(answers, "label", probe::label_of(timing.launches).c_str(), 0);
    take(answers, "time_us", nullptr, timing.round->time_us);
    take(answers, blaswatch::counter::kHostUs, nullptr, timing.round->host_us);
    for (const auto& [name, value] : timing.round->counters) {
      take(answers, name.c_str(), nullptr, value);
    }
  }
}
