// The packages' bin/blaswatch-bench: it turns into the bench that suits this machine's driver.
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>

#include "collector/driver.h"
#include "core/environment.h"

namespace {

// Driver 580 still runs Pascal and Volta, but CUDA 13 cannot compile for them. Asking CUDA would
// wake the GPUs, so this goes by PCI device ids: Volta's end at 0x1df6 and Turing's start at
// 0x1e02.
bool has_gpu_before_turing() {
  glob_t files{};
  glob("/sys/bus/pci/drivers/nvidia/*:*/device", 0, nullptr,
       &files);  // NOLINT(concurrency-mt-unsafe)
  const bool found = std::ranges::any_of(std::span(files.gl_pathv, files.gl_pathc), [](char* file) {
    unsigned id = 0;
    return std::ifstream(file) >> std::hex >> id && id < 0x1e00;
  });
  globfree(&files);
  return found;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::string major = blaswatch::environment_value("BLASWATCH_BENCH_CUDA");
  if (major.empty()) {
    major = blaswatch::driver_cuda_major() >= 13 && !has_gpu_before_turing() ? "13" : "12";
  } else if (major != "12" && major != "13") {
    std::fputs("blaswatch-bench: BLASWATCH_BENCH_CUDA takes 12 or 13: mend it or unset it\n",
               stderr);
    return 2;
  }
  std::error_code no_proc;
  const auto bench =
      std::filesystem::read_symlink("/proc/self/exe", no_proc).parent_path().parent_path() /
      "lib/blaswatch" / ("cuda" + major) / "bin/blaswatch-bench";
  execv(bench.c_str(), argv);
  std::fprintf(stderr,
               "blaswatch-bench: cannot start %s: %s; keep the package's folders together\n",
               bench.c_str(), std::strerror(errno));
  return 2;
}
