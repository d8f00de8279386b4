#include "core/version.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/embedded_file.h"
#include "core/error.h"
#include "core/report.h"
#include "core/text.h"

namespace blaswatch {

std::span<const EmbeddedFile> release_tables();

namespace {

struct Versioned {
  std::string_view prefix, title, context_key;
};
// In the order of VersionQuery::Of.
constexpr std::array<Versioned, 4> kVersioned{{{"cuda", "CUDA", key::kCudaVersion},
                                               {"cublas", "cuBLAS", key::kBlasVersion},
                                               {"driver", "driver", key::kDriverVersion},
                                               {"cudss", "cuDSS", key::kBlasVersion}}};

std::vector<Release> read_releases() {
  std::vector<Release> releases;
  for (const auto line : split(release_tables().front().content, '\n')) {
    const auto cells = split(line, ',');
    const auto cuda = Version::parse(cells.front());
    const auto cublas = Version::parse(cells.back());
    if (cuda && cublas) {
      releases.push_back({.cuda = *cuda, .cublas = *cublas});
    }
  }
  return releases;
}

}  // namespace

std::optional<Version> Version::parse(std::string_view text) {
  Version version;
  for (const auto piece : split(trim(text), '.')) {
    const auto part = to_number<int>(piece);
    if (!part || *part < 0) {
      return std::nullopt;
    }
    version.parts.push_back(*part);
  }
  return version;
}

std::string Version::text() const { return fmt::to_string(fmt::join(parts, ".")); }

bool Version::is_under(const Version& prefix) const {
  return std::ranges::mismatch(parts, prefix.parts).in2 == prefix.parts.end();
}

std::span<const Release> known_releases() {
  static const std::vector<Release> releases = read_releases();
  return releases;
}

std::optional<Release> release_of_cublas(const Version& cublas) {
  const auto releases = known_releases();
  const auto found = std::ranges::find_if(
      releases, [&](const Release& release) { return release.cublas.is_under(cublas); });
  if (cublas.parts.size() < 3 || found == releases.end()) {
    return std::nullopt;
  }
  return *found;
}

std::optional<VersionQuery> VersionQuery::try_parse(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  if (const auto bare = Version::parse(lower)) {
    return VersionQuery{.of = bare->parts.size() == 4 ? Of::cublas : Of::cuda, .version = *bare};
  }
  const auto digit = std::min(lower.find_first_of("0123456789"), lower.size());
  const auto word = lower.substr(0, std::min(digit, lower.find_first_of(":=- ")));
  const auto* const named = std::ranges::find(kVersioned, word, &Versioned::prefix);
  const auto number = Version::parse(lower.substr(digit));
  if (named == kVersioned.end() || !number || digit > word.size() + 2) {
    return std::nullopt;
  }
  return VersionQuery{.of = static_cast<Of>(named - kVersioned.begin()), .version = *number};
}

VersionQuery VersionQuery::parse(std::string_view text) {
  if (auto query = try_parse(text)) {
    return *query;
  }
  throw Error(
      "'{}' is not a version: write one like 13.0, cuda:13.0, cublas:13.1, cudss:0.7 or driver:580",
      text);
}

std::string VersionQuery::text() const {
  return fmt::format("{} {}", kVersioned.at(static_cast<size_t>(of)).title, version.text());
}

std::string_view VersionQuery::prefix() const {
  return kVersioned.at(static_cast<size_t>(of)).prefix;
}

std::string_view VersionQuery::context_key() const {
  return kVersioned.at(static_cast<size_t>(of)).context_key;
}

}  // namespace blaswatch
