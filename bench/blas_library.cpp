#include "bench/blas_library.h"

#include <cstdlib>
#include <initializer_list>
#include <optional>

#include "bench/cpu/cpu_backend.h"
#include "bench/probe/blas_context.h"
#include "bench/probe/samples.h"
#include "core/cublas_files.h"
#include "core/error.h"

#ifdef BLASWATCH_CUDA
#include "bench/gpu/gpu_backend.h"
#endif

namespace blaswatch::bench {
namespace {

namespace fs = std::filesystem;
using probe::SharedLibrary;

SharedLibrary load_first(std::initializer_list<const char*> names, std::string_view advice) {
  for (const char* name : names) {
    try {
      return SharedLibrary(name);
    } catch (const Error&) {
      continue;
    }
  }
  throw Error("{}", advice);
}

SharedLibrary load_code(const std::string& which) {
  if (which.empty()) {
    return load_first({"libcublas.so.13", "libcublas.so.12"},
                      "the loader finds no cuBLAS: give --lib PATH, or --lib cpu");
  }
  // A pool of threads would add noise, and spin while other workers are timed.
  setenv("OPENBLAS_NUM_THREADS", "1", 0);  // NOLINT(concurrency-mt-unsafe): read only after this
  if (which == "cpu") {
    return load_first({"libopenblas.so.0", "libblis.so.4"},
                      "no CPU BLAS found: install OpenBLAS or BLIS, or give --lib PATH");
  }
  if (std::error_code absent; !fs::is_regular_file(which, absent)) {
    throw Error("--lib {} is no file: give a path that `blaswatch libs` lists, or cpu", which);
  }
  for (const fs::path& file : files_to_load(fs::absolute(which))) {
    const SharedLibrary stays_loaded(file);
  }
  return SharedLibrary(fs::absolute(which));
}

}  // namespace

BlasLibrary load_blas(const std::string& which) {
  std::optional<SharedLibrary> code;
  const double load_us = probe::host_time_us([&] { code = load_code(which); });
  BlasLibrary library{.code = code.value(), .load_us = load_us};
  library.is_cublas = library.code.find<void()>("cublasCreate_v2") != nullptr;
  if (!library.is_cublas && library.code.find<void()>("sgemm_") == nullptr) {
    throw Error("{} is neither cuBLAS nor a CPU BLAS: see `blaswatch libs`", which);
  }
  library.context = probe::blas_context(library.code);
  return library;
}

std::unique_ptr<Backend> open_backend(const BlasLibrary& library, [[maybe_unused]] int device) {
  if (!library.is_cublas) {
    return open_cpu_backend(library);
  }
#ifdef BLASWATCH_CUDA
  return open_gpu_backend(library, device);
#else
  throw Error("this build has no GPU back end: build with a CUDA Toolkit, or {}",
              library.without_gpu);
#endif
}

}  // namespace blaswatch::bench
