#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/scratch_folder.h"
#include "workload/logs/logs.h"

namespace blaswatch {

// Where a running program and its children write their logs, a file for each process and logger.
class LogFolder {
 public:
  // Without `keep`, a temporary folder whose logs give their disk space back as they are read.
  explicit LogFolder(const std::filesystem::path& keep);

  // What makes a program log here.
  [[nodiscard]] std::map<std::string, std::string> variables() const;

  void read_new_lines();
  // The cuBLAS files loaded by the processes that logged.
  [[nodiscard]] std::set<std::filesystem::path> libraries() const;
  [[nodiscard]] Workload finish();

 private:
  struct File {
    LogReader reader;
    std::uintmax_t read = 0;
  };
  void read_on(const std::filesystem::path& path, File& file, std::uintmax_t size);

  std::optional<ScratchFolder> scratch_;
  std::filesystem::path path_;
  Logs logs_;
  std::map<std::filesystem::path, File> files_;
};

}  // namespace blaswatch
