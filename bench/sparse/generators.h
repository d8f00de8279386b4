#pragma once

#include <cstdint>

#include "core/sparse/matrix.h"
#include "core/sparse/solver_case.h"

// What these give is part of a case's name: the same to the bit on every machine, for good.
namespace blaswatch::bench {

// The places of a generated matrix's entries. A grid couples each point with its neighbours.
SparseMatrix generate_pattern(const SolverCase& solve);

// A matrix of the case's type and kind on that pattern, mirrored if need be, with a full diagonal.
// The diagonal dominates, so that it factors stably in any order; but barely, so that the whole of
// the factors matters to the solution. A symmetric or Hermitian one is indefinite.
SparseMatrix with_values(const SparseMatrix& pattern, const SolverCase& solve);

// Each part is from 0.5 to 1, in so few bits that sums of them are exact.
Complex random_value(std::uint64_t hash, bool is_complex);

}  // namespace blaswatch::bench
