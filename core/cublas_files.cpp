#include "core/cublas_files.h"

#include "core/error.h"

namespace blaswatch {

namespace fs = std::filesystem;

std::vector<fs::path> files_to_load(const fs::path& library) {
  std::error_code absent;
  for (const fs::path& path : {fs::canonical(library, absent), library}) {
    if (std::string name = path.filename(); name.starts_with(kCublasFile)) {
      const auto lt = path.parent_path() / name.replace(0, kCublasFile.size(), kCublasLtFile);
      if (fs::exists(lt, absent)) {
        return {lt, library};
      }
    }
  }
  if (library.filename().string().starts_with(kCublasFile) && fs::exists(library, absent)) {
    throw Error("{} has no libcublasLt beside it: keep the two files of a release together",
                library.string());
  }
  return {library};
}

}  // namespace blaswatch
