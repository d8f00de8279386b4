#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/compare.h"
#include "core/version.h"

namespace blaswatch {

struct UpgradeQuestion {
  VersionQuery from;
  VersionQuery to;
  std::string gpu;  // words of a model's name; empty for every model
};

// In JSON the comparison's fields stand directly in it.
struct GpuUpgrade {
  Comparison comparison;  // its `gpu` is always set
  std::string from;       // what the versions resolved to: "cublas:12.8.4.1"; empty if not measured
  std::string to;
  std::vector<std::string> not_measured;   // cases
  std::vector<std::string> wrong_in_both;  // cases
  std::string nearest_safe;  // if `to` is not safe: the measured release nearest to it that is
};

struct UpgradeAnswer {
  Verdict verdict = Verdict::unknown;  // the worst of any GPU
  std::string summary;                 // the answer in one sentence
  std::string from;                    // as asked: "CUDA 12.8"
  std::string to;
  std::vector<GpuUpgrade> gpus;  // worst first
};

// Between two drivers the library is held fixed. A version that nobody measured gives `unknown`.
// Throws an Error for a GPU word that fits several models, or versions of two products.
UpgradeAnswer answer_upgrade(const Archive& archive, const UpgradeQuestion& question,
                             const CompareOptions& options = {});

// Where a version has no runs among those `used`, adds to the summary how to ask about others that
// may have been meant: a program's own, or cuDSS's.
void point_to_other_runs(UpgradeAnswer& answer, const UpgradeQuestion& question,
                         const RunHeads& used, const RunHeads& all);

}  // namespace blaswatch
