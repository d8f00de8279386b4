#include "bench/sparse/cudss_library.h"

#include <array>

#include "core/environment.h"
#include "core/error.h"

namespace blaswatch::bench {
namespace {

using probe::SharedLibrary;

// With the cuBLAS that the user's own programs would get, or else with a spare one.
SharedLibrary load_with_cublas(const std::filesystem::path& cudss) {
  const int major = cublas_major_of(cudss);
  const std::string variable = spare_cublas_variable(major);
  try {
    return SharedLibrary(cudss);
  } catch (const Error& problem) {
    const std::string spare = environment_value(variable.c_str());
    if (spare.empty()) {
      throw Error("{}; put the path of a cuBLAS {} in {}", problem.what(), major, variable);
    }
    load_blas(spare);
    return SharedLibrary(cudss);
  }
}

}  // namespace

CudssLibrary load_cudss(const std::string& which) {
  const SharedLibrary code = which.empty() ? SharedLibrary("libcudss.so.0")
                                           : load_with_cublas(std::filesystem::absolute(which));
  auto* const get_property = code.find<int(int, int*)>("cudssGetProperty");
  if (get_property == nullptr) {
    throw Error("{} is no cuDSS: see `blaswatch libs`", code.path().string());
  }
  Version version{{0, 0, 0}};
  for (int part = 0; part < 3; ++part) {
    get_property(part, &version.parts[part]);
  }
  const SharedLibrary in_use(fmt::format("libcublas.so.{}", cublas_major_of(code.path())));
  const BlasLibrary cublas = load_blas(in_use.path());
  return {
      .code = code,
      .version = version,
      .cublas = cublas,
      .context = {{key::kBlasLibrary, kCudss},
                  {key::kBlasVersion, version.text()},
                  {key::kBlasPath, code.path()},
                  {key::kCublasVersion, std::string(value_of(cublas.context, key::kBlasVersion))},
                  {key::kCublasPath, in_use.path()}}};
}

Failure failure_of_status(int status, std::string_view what) {
  using Kind = Failure::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 6> kFromOne{
      {{"NOT_INITIALIZED", Kind::error},
       {"ALLOC_FAILED", Kind::out_of_memory},
       {"INVALID_VALUE", Kind::error},
       {"NOT_SUPPORTED", Kind::unsupported},
       {"EXECUTION_FAILED", Kind::error},
       {"INTERNAL_ERROR", Kind::error}}};
  if (status < 1 || status > std::ssize(kFromOne)) {
    return {.detail = fmt::format("{} gave status {}", what, status)};
  }
  const auto& [name, kind] = kFromOne.at(status - 1);
  return {.kind = kind, .detail = fmt::format("{} gave CUDSS_STATUS_{}", what, name)};
}

Failure failure_of_info(int info, std::string_view what, bool is_definite) {
  return {.detail = fmt::format(
              "{} gave CUDSS_DATA_INFO {}{}", what, info,
              is_definite && info > 0 ? ": cuDSS finds the matrix not positive definite" : "")};
}

}  // namespace blaswatch::bench
