#include "bench/probe/blas_context.h"

#include <algorithm>

#include "core/text.h"
#include "core/version.h"

namespace blaswatch::probe {
namespace {

using GetProperty = int(int, int*);

Context describe_cublas(GetProperty* get_property, const std::string& file) {
  Version version{{0, 0, 0}};
  for (int part = 0; part < 3; ++part) {
    get_property(part, &version.parts[part]);
  }
  // The API lacks the fourth part. Some file names have it, and the table of releases does.
  const auto named = Version::parse(file.substr(std::min(file.size(), file.find(".so.") + 4)));
  if (named && named->is_under(version)) {
    version = *named;
  }
  Context context{{key::kBlasLibrary, kCublas}, {key::kBlasVersion, version.text()}};
  if (const auto release = release_of_cublas(version)) {
    context[key::kBlasVersion] = release->cublas.text();
    context[key::kCudaVersion] = release->cuda.text();
  }
  return context;
}

Context describe_cpu_blas(const SharedLibrary& code) {
  if (auto* const config = code.find<const char*()>("openblas_get_config")) {
    const auto words = split(config(), ' ');  // OpenBLAS 0.3.30 DYNAMIC_ARCH ...
    const auto number = words.size() > 1 ? words[1] : "";
    return {{key::kBlasLibrary, "openblas"},
            {key::kBlasVersion, std::string(number.substr(0, number.find(".dev")))}};
  }
  if (auto* const version = code.find<const char*()>("bli_info_get_version_str")) {
    return {{key::kBlasLibrary, "blis"},
            {key::kBlasVersion, std::string(split(version(), '-')[0])}};
  }
  return {{key::kBlasLibrary, "blas"}};
}

}  // namespace

Context blas_context(const SharedLibrary& code) {
  auto* get_property = code.find<GetProperty>("cublasGetProperty");
  if (get_property == nullptr) {
    get_property = code.find<GetProperty>("cublasLtGetProperty");
  }
  Context context = get_property != nullptr ? describe_cublas(get_property, code.path().filename())
                                            : describe_cpu_blas(code);
  context[key::kBlasPath] = code.path();
  return context;
}

}  // namespace blaswatch::probe
