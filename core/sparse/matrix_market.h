#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/sparse/matrix.h"

namespace blaswatch {

struct MatrixMarket {
  enum class Symmetry : std::uint8_t { general, symmetric, hermitian, skew };

  SparseMatrix matrix;      // with the half that a symmetric file leaves out
  bool is_complex = false;  // as the header says
  bool is_pattern = false;  // the file has no values, and the matrix has zeros
  Symmetry symmetry = Symmetry::general;

  // The same for every way of writing one matrix down.
  [[nodiscard]] std::uint64_t digest() const;
};

// Reads a square matrix, in coordinates or as an array. An Error names the line.
MatrixMarket parse_matrix_market(std::string_view text);
// Plain or gzipped. An Error names the file too.
MatrixMarket read_matrix_market(const std::filesystem::path& file);

}  // namespace blaswatch
