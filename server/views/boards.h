#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/views/slices.h"

namespace blaswatch {

// What has releases to move between: a library, or a user's program under one.
struct Board {
  std::string library;
  std::string program;
  bool has_calls = false;
  std::set<LibraryRelease> releases;
  std::map<std::string, std::vector<const Slice*>> gpus;  // each oldest release first
};

// cuBLAS's first, and programs' last. Beside slices that have BLAS calls, or a version, those
// without are left out: a release that only the aliasing suite has seen says nothing of an upgrade.
// The boards point into `slices`.
std::vector<Board> boards_of(const Archive& archive, const std::vector<Slice>& slices);

}  // namespace blaswatch
