#include "core/sparse/cudss_release.h"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

// 0.8 changed the signatures of the matrix functions too.
constexpr std::array<CudssInterface, 3> kInterfaces{{
    {5, 1, 2, 8, std::nullopt, 5, 11, 12},
    {6, 3, 4, 112, 3, 6, 12, 13},
    {7, 3, 4, 1008, 3, 6, 12, 13},
}};

// Reads parts of a file, and zeros where it has none.
class BinaryFile {
 public:
  explicit BinaryFile(const std::filesystem::path& path) : file_(std::fopen(path.c_str(), "rbe")) {}

  template <typename Part>
  [[nodiscard]] Part at(std::uint64_t offset) const {
    Part part{};
    if (file_ && std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) == 0) {
      [[maybe_unused]] const size_t read = std::fread(&part, 1, sizeof part, file_.get());
    }
    return part;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

const CudssInterface& cudss_interface(const Version& release) {
  const auto* const found = std::ranges::find_if(kInterfaces, [&](const CudssInterface& known) {
    return release.is_under({{0, known.minor}});
  });
  if (found == kInterfaces.end()) {
    throw Error("blaswatch does not know the interface of cuDSS {}: take one from 0.{} to 0.{}",
                release.text(), kInterfaces.front().minor, kInterfaces.back().minor);
  }
  return *found;
}

Version newest_known_cudss() { return {{0, kInterfaces.back().minor}}; }

bool is_cudss_file(const std::filesystem::path& library) {
  return library.filename().string().starts_with("libcudss.so");
}

int cublas_major_of(const std::filesystem::path& library) {
  constexpr std::string_view kStem = "libcublas.so.";
  const BinaryFile file(library);
  const auto header = file.at<Elf64_Ehdr>(0);
  const auto section = [&](size_t index) {
    return file.at<Elf64_Shdr>(header.e_shoff + (index * sizeof(Elf64_Shdr)));
  };
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr table = section(index);
    for (auto at = table.sh_offset; table.sh_type == SHT_DYNAMIC; at += sizeof(Elf64_Dyn)) {
      const auto entry = file.at<Elf64_Dyn>(at);
      if (entry.d_tag == DT_NULL) {
        break;
      }
      auto text =
          file.at<std::array<char, 32>>(section(table.sh_link).sh_offset + entry.d_un.d_val);
      text.back() = '\0';
      if (const std::string_view name = text.data();
          entry.d_tag == DT_NEEDED && name.starts_with(kStem)) {
        return to_number<int>(name.substr(kStem.size())).value_or(0);
      }
    }
  }
  throw Error(
      "{} is linked with no cuBLAS, so it is no cuDSS that blaswatch knows: see `blaswatch libs`",
      library.string());
}

std::string spare_cublas_variable(int major) { return fmt::format("BLASWATCH_CUBLAS_{}", major); }

}  // namespace blaswatch
