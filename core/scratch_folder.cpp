#include "core/scratch_folder.h"

#include <cstdlib>

#include "core/error.h"

namespace blaswatch {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::error_code problem;
  std::string name = fs::absolute(fs::temp_directory_path(problem) / "blaswatch-XXXXXX");
  if (problem || mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make a temporary folder: set TMPDIR to one that you can write to");
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace blaswatch
