#pragma once

#include <filesystem>
#include <string>

#include "collector/exec/benchmark_program.h"

// Which BLAS a program's calls reach. glibc's loader decides that, and tells it too.
namespace blaswatch::exec {

// What of blaswatch/probe.h a program uses.
struct ProbeUse {
  bool describes = false;
  bool times_gpu = false;
};

struct Linkage {
  Environment environment;        // that makes it so
  std::filesystem::path library;  // empty if it calls none, or has one inside
  ProbeUse probe;
};

// As the program starts by itself. Of a cuBLAS and a CPU BLAS, the cuBLAS.
Linkage own_linkage(const BenchmarkProgram& program);

// With `library` in the place of its own, whatever its RPATH says. Throws an Error unless all its
// calls to that kind of BLAS then go there. `folder` must last as long as the result is used.
Linkage linkage_with(const BenchmarkProgram& program, const std::filesystem::path& library,
                     const std::filesystem::path& folder);

// Has the loader log the libraries that a process looks for, in `folder`.
void log_searches(Environment& environment, const std::filesystem::path& folder);
bool looked_for_driver(const std::filesystem::path& folder);

}  // namespace blaswatch::exec
