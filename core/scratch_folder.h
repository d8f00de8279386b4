#pragma once

#include <filesystem>

namespace blaswatch {

// A new folder that only its owner can read, and that goes with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();  // in TMPDIR; throws Error
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace blaswatch
