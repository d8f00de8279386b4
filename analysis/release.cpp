#include "analysis/release.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace blaswatch {

bool is_cublas(const Context& context) {
  const auto library = value_of(context, key::kBlasLibrary);
  return library.empty() || to_lower(library) == kCublas;
}

bool is_cudss(const Context& context) {
  return to_lower(value_of(context, key::kBlasLibrary)) == kCudss;
}

std::string_view library_name(const Context& context) {
  if (is_cublas(context)) {
    return "cuBLAS";
  }
  return is_cudss(context) ? "cuDSS" : value_of(context, key::kBlasLibrary);
}

std::optional<Version> version_of(const Context& context, VersionQuery::Of of) {
  using Of = VersionQuery::Of;
  const auto written = [&](const char* name) { return Version::parse(value_of(context, name)); };
  if (of == Of::driver) {
    return written(key::kDriverVersion);
  }
  if (of == Of::cudss) {
    return is_cudss(context) ? written(key::kBlasVersion) : std::nullopt;
  }
  if (!is_cublas(context)) {
    return std::nullopt;
  }
  if (auto version = written(of == Of::cuda ? key::kCudaVersion : key::kBlasVersion)) {
    return version;
  }
  const auto other = written(of == Of::cuda ? key::kBlasVersion : key::kCudaVersion);
  if (!other) {
    return std::nullopt;
  }
  if (of == Of::cuda) {
    const auto release = release_of_cublas(*other);
    return release ? std::optional(release->cuda) : std::nullopt;
  }
  const auto releases = known_releases();
  const auto release = std::ranges::find(releases, *other, &Release::cuda);
  return release == releases.end() ? std::nullopt : std::optional(release->cublas);
}

const std::optional<Version>& ReleaseCache::operator()(const Context& context) {
  const auto [entry, is_new] = versions_.try_emplace(
      of_ == VersionQuery::Of::driver
          ? Written{value_of(context, key::kDriverVersion)}
          : Written{value_of(context, key::kBlasVersion), value_of(context, key::kCudaVersion),
                    value_of(context, key::kBlasLibrary)});
  if (is_new) {
    entry->second = version_of(context, of_);
  }
  return entry->second;
}

std::string library_label(const Context& context) {
  const auto cuda = version_of(context, VersionQuery::Of::cuda);
  const auto library = value_of(context, key::kBlasLibrary);
  const auto version = value_of(context, key::kBlasVersion);
  if (version.empty()) {
    return cuda ? "CUDA " + cuda->text()
                : std::string(library.empty() ? library : library_name(context));
  }
  return fmt::format("{} {}{}", library_name(context), version,
                     cuda ? fmt::format(" (CUDA {})", cuda->text()) : "");
}

}  // namespace blaswatch
