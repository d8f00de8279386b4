#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

// The same matrix on every machine: `grid:256x256`, `random:4096x4` or `bcsstk14@3f2a9c01d4e7`.
struct MatrixName {
  enum class Source : std::uint8_t { grid, random, file };
  Source source = Source::grid;
  std::vector<std::int64_t> sizes;  // a grid's sides; a random one's rows and entries in a row
  std::string stem;                 // of a file's name
  std::string digest;               // of the matrix in it

  // Nothing for what may be a path. Throws an Error for a generated matrix's bad sizes.
  static std::optional<MatrixName> parse(std::string_view text);
  static MatrixName of_file(const std::filesystem::path& file, std::uint64_t digest);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::int64_t rows() const;  // 0 for a file
  bool operator==(const MatrixName&) const = default;
};

}  // namespace blaswatch
