#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/report.h"
#include "core/version.h"

namespace blaswatch {

// A run that names no library counts as one of cuBLAS.
bool is_cublas(const Context& context);
bool is_cudss(const Context& context);

// "cuBLAS", "cuDSS", or any other as the run writes it.
std::string_view library_name(const Context& context);

// A run's version of CUDA, cuBLAS, cuDSS or the driver. The table of releases fills in whichever of
// the first two is absent. Another library has neither.
std::optional<Version> version_of(const Context& context, VersionQuery::Of of);

// version_of() for thousands of runs, which share a few releases. The contexts must outlive it.
class ReleaseCache {
 public:
  explicit ReleaseCache(VersionQuery::Of of) : of_(of) {}
  const std::optional<Version>& operator()(const Context& context);

 private:
  using Written = std::array<std::string_view, 3>;
  VersionQuery::Of of_;
  std::map<Written, std::optional<Version>> versions_;
};

// "cuBLAS 12.8.4.1 (CUDA 12.8.1)", "cuDSS 0.7.1", "openblas 0.3.30", or empty.
std::string library_label(const Context& context);

}  // namespace blaswatch
