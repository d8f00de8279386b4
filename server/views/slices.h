#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/run.h"
#include "core/version.h"

namespace blaswatch {

// A release of any library, as runs name it. Releases of one library sort oldest first.
struct LibraryRelease {
  std::string library;
  std::optional<Version> number;
  std::string version;

  [[nodiscard]] std::string id() const { return library + ':' + version; }  // cublas:12.8.4.1
  auto operator<=>(const LibraryRelease&) const = default;
};

// What one GPU model has run under one release, of blaswatch's own cases or of one program's.
struct Slice {
  std::string gpu;
  std::string program;
  LibraryRelease release;
  RunHeads runs;  // newest first

  [[nodiscard]] std::set<std::string_view> timers() const;
  // The newest run of each set of cases under `timer`: an older run of the same cases adds nothing.
  [[nodiscard]] RunHeads newest_runs(std::optional<std::string_view> timer) const;
};

// By GPU, program and release. `gpu` is words of a model's name, or empty for the runs that name
// none. `release` is an id().
std::vector<Slice> slices_of(const Archive& archive, std::optional<std::string_view> gpu = {},
                             std::optional<std::string_view> release = {});

inline constexpr std::nullopt_t kAnyTimer = std::nullopt;

// Visits each case of a slice once, in its newest run under `timer`.
void for_each_newest(const Archive& archive, const Slice& slice,
                     std::optional<std::string_view> timer,
                     const std::function<void(const RunHead&, const Result&)>& visit);

}  // namespace blaswatch
