#include "core/text.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/error.h"

namespace blaswatch {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const auto first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string read_file(const std::filesystem::path& path, size_t enough) {
  const File file(std::fopen(path.c_str(), "rbe"));
  std::string content;
  std::error_code unknown;  // as for a pipe
  const auto size = std::filesystem::file_size(path, unknown);
  content.reserve(unknown ? 0 : std::min<size_t>(size, enough));
  std::array<char, 65536> block{};
  while (file && content.size() < enough && std::feof(file.get()) == 0 &&
         std::ferror(file.get()) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw Error("cannot read {}: {}", path.string(), system_reason());
  }
  return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  // A link, pipe or device, such as /dev/stdout, is written through rather than replaced.
  std::error_code absent;
  const auto status = std::filesystem::symlink_status(path, absent);
  const bool replace = !std::filesystem::exists(status) || std::filesystem::is_regular_file(status);
  const std::string draft =
      replace ? fmt::format("{}.{}.part", path.string(), getpid()) : path.string();
  const File file(std::fopen(draft.c_str(), "wbe"));
  const bool written =
      file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
      std::fflush(file.get()) == 0 &&
      (!replace ||
       (fsync(fileno(file.get())) == 0 && std::rename(draft.c_str(), path.c_str()) == 0));
  if (!written) {
    const std::string reason = system_reason();
    if (replace) {
      unlink(draft.c_str());
    }
    throw Error("cannot write {}: {}", path.string(), reason);
  }
}

}  // namespace blaswatch
