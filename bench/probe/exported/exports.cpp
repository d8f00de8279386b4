// The C side of blaswatch/probe.h.
#include <blaswatch/probe_abi.h>
#include <dlfcn.h>

#include <cerrno>
#include <set>

#include "bench/probe/blas_context.h"
#include "bench/probe/exported/own_work.h"
#include "bench/probe/host.h"
#include "core/error.h"
#include "core/kernel_resources.h"
#include "core/launch.h"
#include "core/report_limits.h"
#include "core/timers.h"

namespace blaswatch::probe {
namespace {

constexpr size_t kMostLaunchesNamed = 64;
constexpr KernelResources kUnknownResources{-1, -1};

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
  if (!times_gpu && value_of(context, key::kBlasLibrary) != kCublas) {
    context[key::kGpu] = cpu_model() + " (CPU)";
    return context;
  }
  try {
    context.merge(current_gpu());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): each time_gpu() will say why
  }
  return context;
}

// A whole solver's launches would not fit in a report, so each of its kernels is named once.
void shorten(std::vector<Launch>& launches, Round& round) {
  const Result whole{.rounds = {round}};
  std::set<std::string_view> names;
  std::vector<Launch> firsts;
  std::vector<KernelResources> resources;
  for (size_t place = 0; place < launches.size() && firsts.size() < kMostLaunchesNamed; ++place) {
    if (names.insert(launches[place].name).second) {
      firsts.push_back(launches[place]);
      resources.push_back(resources_of(whole, launches, place).value_or(kUnknownResources));
    }
  }
  std::erase_if(round.counters, [](const auto& entry) { return is_resource_counter(entry.first); });
  round.counters.merge(resource_counters(firsts, resources));
  round.counters["launches"] = static_cast<double>(launches.size());
  launches = std::move(firsts);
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
  probe::OwnTiming timing =
      probe::time_own_work([&] { return call(work); }, {streams, stream_count});
  if (timing.failure) {
    take(answers, "error", timing.failure->message().c_str(), 0);
  }
  if (timing.round) {
    if (timing.launches.size() > probe::kMostLaunchesNamed) {
      probe::shorten(timing.launches, *timing.round);
    }
    // The names of templates' kernels can run to many pages.
    const std::string label = blaswatch::format_launches(timing.launches);
    take(answers, "label", label.substr(0, blaswatch::kMostTextBytes).c_str(), 0);
    take(answers, "time_us", nullptr, timing.round->time_us);
    take(answers, blaswatch::counter::kHostUs, nullptr, timing.round->host_us);
    for (const auto& [name, value] : timing.round->counters) {
      take(answers, name.c_str(), nullptr, value);
    }
  }
}
