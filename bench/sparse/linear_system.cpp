#include "bench/sparse/linear_system.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

#include "bench/probe/host.h"
#include "bench/sparse/generators.h"
#include "core/sparse/matrix_files.h"

namespace blaswatch::bench {
namespace {

// Within a factor of 1.5 of the modulus, and far quicker.
double size_of(Complex value) { return std::abs(value.real()) + std::abs(value.imag()); }

double largest_of(std::span<const Complex> values) {
  double largest = 0;
  for (const Complex value : values) {
    largest = std::isnan(size_of(value)) ? std::numeric_limits<double>::infinity()
                                         : std::max(largest, size_of(value));
  }
  return largest;
}

void add_product(const SparseMatrix& matrix, double sign, std::span<const Complex> x,
                 std::span<Complex> sum) {
  for (const auto& [row, column, value] : matrix.entries()) {
    sum[row] += sign * value * x[column];
  }
}

// Linux grants more memory than there is, and then kills whichever process it likes.
void require_host_memory(std::int64_t values) {
  constexpr std::int64_t kBytesWithCopies = 80;
  if (values > probe::host_memory_bytes() / kBytesWithCopies) {
    throw std::bad_alloc();
  }
}

SparseMatrix matrix_of(const SolverCase& solve) {
  const MatrixName& name = solve.matrix;
  if (name.source != MatrixName::Source::file) {
    const bool is_grid = name.source == MatrixName::Source::grid;
    require_host_memory(name.rows() *
                        (1 + (2 * (is_grid ? std::ssize(name.sizes) : name.sizes[1]))));
    return with_values(generate_pattern(solve), solve);
  }
  MatrixMarket file = find_matrix(name);
  require_fit(solve, file);
  return file.is_pattern ? with_values(file.matrix, solve) : std::move(file.matrix);
}

}  // namespace

double LinearSystem::residual_of(std::span<const Complex> solution) const {
  double matrix_norm = 0;
  for (std::int32_t row = 0; row < matrix.rows(); ++row) {
    double sum = 0;
    for (const MatrixEntry& entry : matrix.row(row)) {
      sum += size_of(entry.value);
    }
    matrix_norm = std::max(matrix_norm, sum);
  }
  double worst = 0;
  const size_t rows = matrix.rows();
  for (size_t start = 0; start < right_hand_sides.size(); start += rows) {
    const auto x = solution.subspan(start, rows);
    const auto b = std::span(right_hand_sides).subspan(start, rows);
    std::vector<Complex> rest(b.begin(), b.end());
    add_product(matrix, -1, x, rest);
    const double scale = (matrix_norm * largest_of(x)) + largest_of(b);
    if (!std::isfinite(scale)) {
      return std::numeric_limits<double>::infinity();
    }
    worst = std::max(worst, scale == 0 ? 0 : largest_of(rest) / scale);
  }
  return worst;
}

LinearSystem system_of(const SolverCase& solve) {
  LinearSystem system{.matrix = matrix_of(solve)};
  const std::int64_t rows = system.matrix.rows();
  require_host_memory(rows * solve.right_hand_sides);
  system.right_hand_sides.resize(rows * solve.right_hand_sides);
  std::vector<Complex> x(rows);
  for (std::int64_t column = 0; column < solve.right_hand_sides; ++column) {
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::uint64_t hash = mix(mix(mix(solve.seed, 2), row), column);
      x[row] = random_value(hash, solve.is_complex) * (hash >> 63 == 0 ? 1.0 : -1.0);
    }
    add_product(system.matrix, 1, x,
                std::span(system.right_hand_sides).subspan(column * rows, rows));
  }
  return system;
}

}  // namespace blaswatch::bench
