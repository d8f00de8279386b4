#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/launch.h"
#include "core/report.h"

namespace blaswatch {

// What a kernel's name says. What it does not say is empty.
struct KernelTraits {
  std::string family;  // nvjet, xmma, cutlass, magma, gemv, split-k, ... or the function's name
  std::string architecture;  // sm90
  std::string tile;          // 128x128x64
  std::optional<int> stages;
  std::optional<int> alignment;  // elements
  std::optional<bool> tensor_cores;
  std::string summary;   // "xmma gemm sm90 128x128x64, 3 stages, tensor cores"
  std::string identity;  // the same for a kernel that a release only renamed
};

KernelTraits decode_kernel(std::string_view name);

// A C++ function's name with its template arguments alone. Any other name as it is.
std::string_view without_signature(std::string_view name);

struct Kernel {
  Launch launch;
  KernelTraits traits;
  std::optional<int> registers;     // of each thread
  std::optional<double> occupancy;  // to 1
};
using Kernels = std::vector<Kernel>;

// The launches of a result's label, decoded. Recent labels are remembered; safe from any thread.
std::shared_ptr<const Kernels> kernels_of(const std::string& label);
// The same, with registers and occupancy where the result has them.
std::shared_ptr<const Kernels> kernels_of(const Result& result);

// The kernel that does a call's main work, whatever their order; and its family. Null or empty if
// none.
const Kernel* main_kernel(const Kernels& kernels);
std::string_view main_family(const Kernels& kernels);

}  // namespace blaswatch
