#include "core/sparse/matrix_market.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>

#include "core/error.h"
#include "core/gzip.h"
#include "core/report_limits.h"
#include "core/sparse/number_lines.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Symmetry = MatrixMarket::Symmetry;

constexpr size_t kMostFileBytes = size_t{8} << 30;

struct Header {
  bool is_array = false;
  size_t numbers_in_value = 1;
  Symmetry symmetry = Symmetry::general;
};

Header read_header(NumberLines& lines) {
  // In the order of Symmetry.
  constexpr std::array<std::string_view, 4> kSymmetries{"general", "symmetric", "hermitian",
                                                        "skew-symmetric"};
  constexpr std::string_view kExample = "%%MatrixMarket matrix coordinate real general";
  std::vector<std::string> words;
  while (words.empty() || !words[0].ends_with("%matrixmarket")) {
    if (!lines.next_line() || !lines.is_comment()) {
      throw Error("this is no Matrix Market file: one starts like '{}'", kExample);
    }
    words.resize(lines.words().size());
    std::ranges::transform(lines.words(), words.begin(), to_lower);
  }
  words.resize(5);
  const std::string& field = words[3];
  const auto* const symmetry = std::ranges::find(kSymmetries, words[4]);
  const bool is_real = field == "real" || field == "double" || field.ends_with("integer");
  const bool is_array = words[2] == "array";
  if (words[1] != "matrix" || (!is_array && words[2] != "coordinate") ||
      (!is_real && field != "complex" && (field != "pattern" || is_array)) ||
      symmetry == kSymmetries.end()) {
    throw Error("the header is not one of a matrix: write one like '{}'", kExample);
  }
  return {.is_array = is_array,
          .numbers_in_value = field == "complex" ? 2 : static_cast<size_t>(is_real),
          .symmetry = static_cast<Symmetry>(symmetry - kSymmetries.begin())};
}

// The rows, and the entries that the file holds.
std::pair<std::int32_t, std::int64_t> read_size(NumberLines& lines, const Header& header) {
  if (!lines.next_numbers(header.is_array ? 2 : 3)) {
    throw Error("the file ends before the matrix's size: copy it again");
  }
  const std::int64_t rows = lines.whole(0, "the count of rows", 1, kMostRows);
  if (const auto columns = lines.whole(1, "the count of columns", 1, kMostRows); rows != columns) {
    throw Error("the matrix is {} by {}: cuDSS solves square ones only", rows, columns);
  }
  std::int64_t count = rows * rows;
  if (!header.is_array) {
    count = lines.whole(2, "the count of entries", 0, kMostEntries / 2);
    if (rows > 16 * (count + 1)) {  // or a short file could take gigabytes
      throw Error("nearly all of its {} rows are empty, so it is singular: take another", rows);
    }
  } else if (header.symmetry != Symmetry::general) {
    count = (count + (header.symmetry == Symmetry::skew ? -rows : rows)) / 2;
  }
  return {static_cast<std::int32_t>(rows), count};
}

// An array goes down its columns, from the diagonal if it is only a triangle.
std::int32_t first_row_of(std::int32_t column, Symmetry symmetry) {
  return symmetry == Symmetry::general ? 0 : column + static_cast<int>(symmetry == Symmetry::skew);
}

std::vector<MatrixEntry> read_entries(NumberLines& lines, const Header& header, std::int32_t rows,
                                      std::int64_t count) {
  const size_t first = header.is_array ? 0 : 2;
  std::vector<MatrixEntry> entries;
  MatrixEntry entry{.row = first_row_of(0, header.symmetry) - 1};
  for (std::int64_t read = 0; read < count; ++read) {
    if (!lines.next_numbers(first + header.numbers_in_value)) {
      throw Error("the file ends after {} of its {} entries: copy it again", read, count);
    }
    if (!header.is_array) {
      entry.row = static_cast<std::int32_t>(lines.whole(0, "a row", 1, rows) - 1);
      entry.column = static_cast<std::int32_t>(lines.whole(1, "a column", 1, rows) - 1);
    } else if (++entry.row == rows) {
      entry.row = first_row_of(++entry.column, header.symmetry);
    }
    entry.value = {header.numbers_in_value > 0 ? lines.real(first) : 0,
                   header.numbers_in_value > 1 ? lines.real(first + 1) : 0};
    if (!header.is_array || entry.value != 0.0) {
      entries.push_back(entry);
    }
  }
  if (lines.next_numbers(first + header.numbers_in_value)) {
    throw Error("there are more than the {} entries that the size line gives: correct it", count);
  }
  return entries;
}

SparseMatrix with_other_half(const SparseMatrix& half, Symmetry symmetry) {
  std::vector<MatrixEntry> entries(half.entries().begin(), half.entries().end());
  for (const auto& [row, column, value] : half.entries()) {
    if (row == column) {
      continue;
    }
    if (half.find(column, row) != nullptr) {
      throw Error("it has both ({0},{1}) and ({1},{0}): keep one triangle, or call it general",
                  row + 1, column + 1);
    }
    const Complex mirrored = symmetry == Symmetry::hermitian ? std::conj(value) : value;
    entries.push_back({column, row, symmetry == Symmetry::skew ? -mirrored : mirrored});
  }
  return {half.rows(), entries};
}

std::string read_text(const std::filesystem::path& file) {
  std::string text = read_file(file, kMostFileBytes + 1);
  try {
    require_at_most(text.size(), kMostFileBytes, "bytes");
    return is_gzip(text) ? gunzip(text, kMostFileBytes) : std::move(text);
  } catch (const TooLarge&) {
    throw Error("it is over the limit of 8 GiB, or 2 GiB gzipped: take a smaller matrix");
  }
}

}  // namespace

std::uint64_t MatrixMarket::digest() const {
  std::uint64_t state = mix(matrix.rows(), static_cast<std::uint64_t>(is_pattern));
  for (const auto& [row, column, value] : matrix.entries()) {
    state = mix(mix(state, row), column);
    for (const double part : {value.real(), value.imag()}) {
      state = mix(state, part == 0 ? 0 : std::bit_cast<std::uint64_t>(part));  // -0 is 0
    }
  }
  return state;
}

MatrixMarket parse_matrix_market(std::string_view text) {
  constexpr size_t kTarMarkAt = 257;
  if (text.size() > kTarMarkAt && text.substr(kTarMarkAt).starts_with("ustar")) {
    throw Error("this is a tar archive: unpack it, and name the .mtx file in it");
  }
  NumberLines lines(text);
  Header header;
  std::int32_t rows = 0;
  std::vector<MatrixEntry> entries;
  try {
    header = read_header(lines);
    const auto size = read_size(lines, header);
    rows = size.first;
    entries = read_entries(lines, header, rows, size.second);
  } catch (const Error& problem) {
    throw Error("line {}: {}", std::max<size_t>(lines.number(), 1), problem.what());
  }
  SparseMatrix stored(rows, entries);
  return {.matrix = header.symmetry == Symmetry::general ? std::move(stored)
                                                         : with_other_half(stored, header.symmetry),
          .is_complex = header.numbers_in_value == 2,
          .is_pattern = header.numbers_in_value == 0,
          .symmetry = header.symmetry};
}

MatrixMarket read_matrix_market(const std::filesystem::path& file) {
  try {
    return parse_matrix_market(read_text(file));
  } catch (const Error& problem) {
    throw Error("{}: {}", file.string(), problem.what());
  }
}

}  // namespace blaswatch
