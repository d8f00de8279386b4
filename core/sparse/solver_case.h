#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/sparse/matrix_name.h"

namespace blaswatch {

enum class Phase : std::uint8_t { analysis, factorization, solve };
// What the solver is told of the matrix. A complex `definite` one is Hermitian too.
enum class MatrixKind : std::uint8_t { general, symmetric, hermitian, definite };

// One phase of a sparse direct solve: `cudss/PHASE/MATRIX[/option:value]...`. The defaults are part
// of a name's meaning, and never change.
struct SolverCase {
  Phase phase = Phase::solve;
  MatrixName matrix;
  bool is_complex = false;
  MatrixKind kind = MatrixKind::general;
  std::int64_t right_hand_sides = 1;
  bool is_hybrid = false;        // the factors live in the host's memory
  std::int64_t limit_bytes = 0;  // on a hybrid solve's device memory; 0 leaves it to cuDSS
  bool uses_matching = false;    // large entries are first moved to the diagonal
  std::int64_t refinement_steps = 0;
  std::int64_t seed = 1;  // of generated values, and of the solution

  bool operator==(const SolverCase&) const = default;
};

// Fills in what a Matrix Market file says of itself: the matrix's name, its type and its kind.
using MatrixFileReader = std::function<void(const std::filesystem::path&, SolverCase&)>;

// Whether a name is meant for cuDSS, well formed or not.
bool is_solver_name(std::string_view name);
// Whether a run's cases are cuDSS's. Throws an Error if only some are.
bool are_solver_names(std::span<const std::string> names);

// Takes any letter case and option order. A path is refused unless there is a reader. Throws Error.
SolverCase parse_solver_case(std::string_view name, const MatrixFileReader& read_file = {});
std::optional<SolverCase> try_parse_solver_case(std::string_view name);

std::string name_of(const SolverCase& solve);
std::string_view name_of(Phase phase);
// The canonical name of a cuDSS case, and any other name as it is.
std::string canonical_solver_name(std::string_view name);

}  // namespace blaswatch
