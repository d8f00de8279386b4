#include "core/demand.h"

#include <algorithm>
#include <cmath>

#include "core/cublas_call.h"
#include "core/operation.h"
#include "core/sparse/solver_case.h"

namespace blaswatch {
namespace {

// Rough: the factors are dense over a separator, which is a grid's cross-section or most of a
// random matrix, and ordering the rows takes the host some tens of microseconds for each.
Demand demand_of(const SolverCase& solve) {
  const MatrixName& matrix = solve.matrix;
  if (matrix.source == MatrixName::Source::file) {  // its name does not tell its size
    return {.fixed_seconds = 30, .is_solitary = true};
  }
  const auto rows = static_cast<double>(matrix.rows());
  const double separator = matrix.source == MatrixName::Source::grid
                               ? rows / static_cast<double>(std::ranges::max(matrix.sizes))
                               : rows / 3;
  const double factor_entries = (10 * separator * separator) + (100 * rows);
  const double vector_entries = 2 * rows * static_cast<double>(solve.right_hand_sides);
  const double bytes = (factor_entries + vector_entries) * (solve.is_complex ? 16 : 8);
  return {.memory_bytes = static_cast<std::int64_t>(bytes),
          .flops = 10 * std::pow(separator, 3) * (solve.is_complex ? 4 : 1),
          .bytes_moved = bytes,
          .fixed_seconds = 0.3 + (2e-5 * rows),
          .is_solitary = true};
}

}  // namespace

Demand demand_of(std::string_view name) {
  if (const auto solve = try_parse_solver_case(name)) {
    return demand_of(*solve);
  }
  const auto call = try_parse_case(name);
  if (!call) {
    return {.fixed_seconds = 1, .is_solitary = true};
  }
  const auto streams = static_cast<double>(call->streams);
  return {.memory_bytes = memory_of(*call),
          .flops = flops_of(*call) * streams,
          .bytes_moved = bytes_moved_by(*call) * streams,
          .fixed_seconds = call->load == Load::sustained ? 4.0 : 0.0,
          // A race may go another way on a shared device.
          .is_solitary = call->alias != Alias::none};
}

}  // namespace blaswatch
