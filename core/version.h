#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

// Numbers joined by dots, such as 13.1.0.3. The driver's 580.178.04 equals 580.178.4.
struct Version {
  std::vector<int> parts;

  static std::optional<Version> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  // 13.0.2 is under 13.0, under 13 and under itself.
  [[nodiscard]] bool is_under(const Version& prefix) const;
  auto operator<=>(const Version&) const = default;
};

// A CUDA Toolkit and the cuBLAS that it ships.
struct Release {
  Version cuda;
  Version cublas;
};

// The releases in cuda-releases.csv, oldest first.
std::span<const Release> known_releases();

// The release of a cuBLAS version of four parts, or of the three that its API gives.
std::optional<Release> release_of_cublas(const Version& cublas);

// A version as users type it: `cuda:13.0`, `cublas:13.1`, `driver:580`, `cudss:0.7`, or a bare
// number, which is CUDA's unless it has four parts.
struct VersionQuery {
  enum class Of : std::uint8_t { cuda, cublas, driver, cudss };
  Of of = Of::cuda;
  Version version;

  static std::optional<VersionQuery> try_parse(std::string_view text);
  static VersionQuery parse(std::string_view text);  // throws Error
  [[nodiscard]] std::string text() const;            // "CUDA 13.0"
  [[nodiscard]] std::string_view prefix() const;     // "cuda"
  [[nodiscard]] std::string_view context_key() const;
};

}  // namespace blaswatch
