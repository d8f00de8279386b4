#include "core/sparse/matrix_name.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/sparse/matrix.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Source = MatrixName::Source;

constexpr size_t kDigestDigits = 12;
constexpr size_t kLongestStem = 64;

// Safe in a shell, a URL and a suite.
bool fits_in_stem(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == '.';
}

MatrixName generated(Source source, std::string_view sizes) {
  MatrixName name{.source = source};
  double product = 1;
  for (const auto piece : split(sizes, 'x')) {
    name.sizes.push_back(to_number<std::int64_t>(trim(piece)).value_or(0));
    product *= static_cast<double>(name.sizes.back());
  }
  const bool is_grid = source == Source::grid;
  if (name.sizes.size() < 2 || name.sizes.size() > (is_grid ? 3 : 2) ||
      std::ranges::min(name.sizes) < 1) {
    throw Error("{}", is_grid ? "a grid takes two or three sides, as in grid:256x256"
                              : "random takes rows and entries in a row, as in random:4096x4");
  }
  // A symmetric kind mirrors a random matrix's entries.
  if (is_grid ? product > kMostRows : name.sizes[0] > kMostRows || 3 * product > kMostEntries) {
    throw Error("a matrix has at most {} rows and {} entries: make it smaller", kMostRows,
                kMostEntries);
  }
  return name;
}

}  // namespace

std::optional<MatrixName> MatrixName::parse(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  if (lower.starts_with("grid:") || lower.starts_with("random:")) {
    return generated(lower.starts_with("grid:") ? Source::grid : Source::random,
                     lower.substr(lower.find(':') + 1));
  }
  const auto halves = split(lower, '@');
  if (halves.size() != 2 || halves[0].size() > kLongestStem ||
      !std::ranges::all_of(halves[0], fits_in_stem) || halves[1].size() != kDigestDigits ||
      halves[1].find_first_not_of("0123456789abcdef") != std::string_view::npos) {
    return std::nullopt;
  }
  return MatrixName{
      .source = Source::file, .stem = std::string(halves[0]), .digest = std::string(halves[1])};
}

MatrixName MatrixName::of_file(const std::filesystem::path& file, std::uint64_t digest) {
  std::string stem = to_lower(file.filename().string());
  for (const std::string_view ending : {".gz", ".mtx", ".mm"}) {
    stem.resize(stem.size() - (stem.ends_with(ending) ? ending.size() : 0));
  }
  std::ranges::replace_if(stem, [](char c) { return !fits_in_stem(c); }, '_');
  return {.source = Source::file,
          .stem = stem.substr(0, kLongestStem),
          .digest = fmt::format("{:016x}", digest).substr(0, kDigestDigits)};
}

std::string MatrixName::text() const {
  if (source == Source::file) {
    return stem + '@' + digest;
  }
  return fmt::format("{}:{}", source == Source::grid ? "grid" : "random", fmt::join(sizes, "x"));
}

std::int64_t MatrixName::rows() const {
  if (source == Source::grid) {
    return sizes[0] * sizes[1] * (sizes.size() > 2 ? sizes[2] : 1);
  }
  return source == Source::random ? sizes[0] : 0;
}

}  // namespace blaswatch
