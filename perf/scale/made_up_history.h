#pragma once

#include <filesystem>
#include <vector>

#include "core/report.h"

namespace blaswatch {

// Made-up nightly runs of ten GPU models with four cards each: the recordings' 1,000 cases and
// kernels, with noise added. The release changes on the sixth night and then every 90, and the
// driver every year. In every fourth release, some csymm cases are wrong.
class MadeUpHistory {
 public:
  static constexpr int kGpus = 10;

  // The last of `nights` is yesterday.
  explicit MadeUpHistory(int nights);

  [[nodiscard]] Report run_of(int gpu, int night) const;
  // Stores and judges every run as a server would, without HTTP or JSON.
  void fill(const std::filesystem::path& database) const;

 private:
  int nights_;
  Time first_night_;
  std::vector<Report> recordings_;
};

}  // namespace blaswatch
