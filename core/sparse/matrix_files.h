#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "core/sparse/matrix_market.h"
#include "core/sparse/solver_case.h"

// A case's name holds no path. Where each of its files lies is noted in this process's environment,
// which workers inherit; so call these before starting threads.
namespace blaswatch {

// Gives canonical names to cuDSS cases that may hold paths, reading each file once.
class MatrixFiles {
 public:
  // A relative path starts from `folder`. Throws Error.
  std::string name_case(std::string_view typed, const std::filesystem::path& folder);

 private:
  std::map<std::filesystem::path, SolverCase> declared_;
};

// The matrix of a file's case: from the path that it was named by, or else from a file of its name
// in the folders of BLASWATCH_MATRICES or the current one. Throws an Error if there is none.
MatrixMarket find_matrix(const MatrixName& name);

// Throws an Error if the matrix is not of the type and kind that the case says.
void require_fit(const SolverCase& solve, const MatrixMarket& file);

// Both of these for a run's canonical names, so that a missing file is no library's failure.
void require_matrices(std::span<const std::string> names);

}  // namespace blaswatch
