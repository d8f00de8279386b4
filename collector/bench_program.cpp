#include "collector/bench_program.h"

#include <filesystem>

namespace blaswatch {

std::string bench_program() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("blaswatch-bench");
}

}  // namespace blaswatch
