#include "workload/log_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBlockBytes = size_t{1} << 18;

fs::path make_kept_folder(const fs::path& keep) {
  std::error_code problem;
  fs::create_directories(keep, problem);
  if (problem || !fs::is_empty(keep, problem) || access(keep.c_str(), W_OK) != 0) {
    throw Error("cannot keep the logs in {}: name a new or empty folder", keep.string());
  }
  return fs::absolute(keep);
}

}  // namespace

LogFolder::LogFolder(const fs::path& keep)
    : path_(keep.empty() ? scratch_.emplace().path() : make_kept_folder(keep)) {}

// Both loggers put the process's id for %i, and the loader adds it to its file's name.
std::map<std::string, std::string> LogFolder::variables() const {
  return {{"CUBLAS_LOGINFO_DBG", "1"},
          {"CUBLAS_LOGDEST_DBG", path_ / "cublas.%i.log"},
          {"CUBLASLT_LOG_LEVEL", "2"},
          {"CUBLASLT_LOG_MASK", "3"},  // the same as that level, in place of the user's own
          {"CUBLASLT_LOG_FILE", path_ / "cublaslt.%i.log"},
          {"LD_DEBUG", "libs"},
          {"LD_DEBUG_OUTPUT", path_ / "loader"}};
}

void LogFolder::read_new_lines() {
  std::error_code gone;  // a program may clear out its temporary files
  for (const fs::directory_entry& entry : fs::directory_iterator(path_, gone)) {
    const std::uintmax_t size = entry.path().extension() == ".log" ? entry.file_size(gone) : 0;
    if (size == 0 || gone) {
      continue;
    }
    File& file = files_.try_emplace(entry.path(), File{LogReader(logs_)}).first->second;
    if (size < file.read) {  // a new program with the same id has begun it again
      file.reader.end();
      file.read = 0;
    }
    if (size > file.read) {
      read_on(entry.path(), file, size);
    }
  }
}

void LogFolder::read_on(const fs::path& path, File& file, std::uintmax_t size) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  std::string block(kBlockBytes, '\0');
  while (file.read < size) {
    const ssize_t got =
        pread(descriptor, block.data(), block.size(), static_cast<off_t>(file.read));
    if (got <= 0) {
      logs_.workload.note(fmt::format("{} could not be read to its end", path.filename().string()));
      break;
    }
    file.reader.read({block.data(), static_cast<size_t>(got)});
    file.read += static_cast<size_t>(got);
  }
  if (scratch_) {  // where the file system cannot, the logs just grow
    fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
              static_cast<off_t>(file.read));
  }
  close(descriptor);
}

std::set<fs::path> LogFolder::libraries() const {
  std::set<fs::path> libraries;
  for (const auto& [log, file] : files_) {
    const fs::path loader = path_ / ("loader" + log.stem().extension().string());
    std::error_code absent;
    const std::string text = fs::exists(loader, absent) ? read_file(loader) : "";
    for (const std::string_view line : split(text, '\n')) {
      const fs::path loaded = between(line, "calling init: ", '\n');
      if (loaded.filename().string().starts_with("libcublas.so") && fs::exists(loaded, absent)) {
        libraries.insert(fs::canonical(loaded, absent));
      }
    }
  }
  return libraries;
}

Workload LogFolder::finish() {
  for (auto& [path, file] : files_) {
    file.reader.end();
  }
  return std::move(logs_).join();
}

}  // namespace blaswatch
