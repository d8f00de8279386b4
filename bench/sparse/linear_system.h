#pragma once

#include <span>
#include <vector>

#include "core/sparse/matrix.h"
#include "core/sparse/solver_case.h"

namespace blaswatch::bench {

// A stable solver's residual is near 1e-16 however ill-conditioned the matrix, and one computed in
// single precision is near 1e-7. This leaves room for much growth in pivoting.
inline constexpr double kResidualTolerance = 1e-9;

// A X = B, where B is A times a seeded X, so that a solution exists.
struct LinearSystem {
  SparseMatrix matrix;
  std::vector<Complex> right_hand_sides;  // column after column

  // The normwise backward error |b - Ax| / (|A| |x| + |b|) in the maximum norm, of the worst
  // column. Infinite where the solution is not finite.
  [[nodiscard]] double residual_of(std::span<const Complex> solution) const;
};

// Throws an Error if its file is not to be found.
LinearSystem system_of(const SolverCase& solve);

}  // namespace blaswatch::bench
