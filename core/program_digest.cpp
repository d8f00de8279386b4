#include "core/program_digest.h"

#include <fmt/format.h>
#include <zlib.h>

#include "core/text.h"

namespace blaswatch {

std::string program_digest(const std::filesystem::path& executable) {
  const std::string bytes = read_file(executable);
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace blaswatch
