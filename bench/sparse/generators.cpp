#include "bench/sparse/generators.h"

#include <algorithm>

namespace blaswatch::bench {
namespace {

constexpr double kDominance = 1.0 / 1024;

void add_grid(std::vector<MatrixEntry>& entries, const MatrixName& grid) {
  const auto rows = static_cast<std::int32_t>(grid.rows());
  std::int32_t step = 1;
  for (const std::int64_t side : grid.sizes) {
    for (std::int32_t point = 0; point < rows; ++point) {
      if (point / step % side > 0) {
        entries.push_back({point, point - step});
        entries.push_back({point - step, point});
      }
    }
    step *= static_cast<std::int32_t>(side);
  }
}

void add_random(std::vector<MatrixEntry>& entries, const SolverCase& solve) {
  const auto rows = static_cast<std::int32_t>(solve.matrix.rows());
  for (std::int32_t row = 0; row < rows; ++row) {
    for (std::int64_t draw = 0; draw < solve.matrix.sizes[1]; ++draw) {
      const std::uint64_t hash = mix(mix(mix(solve.seed, 0), row), draw);
      entries.push_back({row, static_cast<std::int32_t>(hash % rows)});
    }
  }
}

Complex off_diagonal(const SolverCase& solve, std::int32_t row, std::int32_t column) {
  const bool is_image = solve.kind != MatrixKind::general && row > column;
  const std::uint64_t hash =
      mix(mix(mix(solve.seed, 1), is_image ? column : row), is_image ? row : column);
  const Complex value = random_value(hash, solve.is_complex);
  const bool conjugated = is_image && solve.kind != MatrixKind::symmetric;
  return {-value.real(), value.imag() / (conjugated ? -16 : 16)};
}

}  // namespace

SparseMatrix generate_pattern(const SolverCase& solve) {
  std::vector<MatrixEntry> entries;
  if (solve.matrix.source == MatrixName::Source::grid) {
    add_grid(entries, solve.matrix);
  } else {
    add_random(entries, solve);
  }
  return {static_cast<std::int32_t>(solve.matrix.rows()), entries};
}

SparseMatrix with_values(const SparseMatrix& pattern, const SolverCase& solve) {
  std::vector<MatrixEntry> entries;
  std::vector<double> diagonal(pattern.rows(), kDominance);
  const auto add = [&](std::int32_t i, std::int32_t j) {
    const Complex value = off_diagonal(solve, i, j);
    entries.push_back({i, j, value});
    diagonal[i] += std::abs(value.real()) + std::abs(value.imag());
  };
  for (const MatrixEntry& entry : pattern.entries()) {
    if (entry.row != entry.column) {
      add(entry.row, entry.column);
    }
    if (solve.kind != MatrixKind::general && pattern.find(entry.column, entry.row) == nullptr) {
      add(entry.column, entry.row);
    }
  }
  const bool is_indefinite =
      solve.kind == MatrixKind::symmetric || solve.kind == MatrixKind::hermitian;
  for (std::int32_t row = 0; row < pattern.rows(); ++row) {
    const bool is_negative = is_indefinite && row >= pattern.rows() / 2;
    entries.push_back({row, row, is_negative ? -diagonal[row] : diagonal[row]});
  }
  return {pattern.rows(), entries};
}

Complex random_value(std::uint64_t hash, bool is_complex) {
  const auto part = [](std::uint64_t bits) {
    return static_cast<double>(512 + (bits % 512)) / 1024;
  };
  return {part(hash), is_complex ? part(hash >> 32) : 0};
}

}  // namespace blaswatch::bench
