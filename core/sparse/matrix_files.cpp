#include "core/sparse/matrix_files.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "core/environment.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

namespace fs = std::filesystem;

std::string variable_of(const MatrixName& name) { return "BLASWATCH_MATRIX_" + name.digest; }

void note_place(const MatrixName& name, const fs::path& file) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): see the header
  setenv(variable_of(name).c_str(), fs::absolute(file).c_str(), 1);
}

// The SuiteSparse collection's archives unpack into NAME/NAME.mtx.
std::optional<fs::path> file_at(const fs::path& path) {
  for (const fs::path& file : {path, path / (path.filename() += ".mtx")}) {
    if (std::error_code absent; fs::is_regular_file(file, absent)) {
      return file;
    }
  }
  return std::nullopt;
}

// A shell leaves a tilde as it is in the middle of a word.
fs::path with_home(const std::string& path) {
  return path.starts_with("~/") ? environment_value("HOME") + path.substr(1) : path;
}

SolverCase declared_by(const fs::path& path) {
  const auto found = file_at(path);
  if (!found) {
    throw Error("there is no file '{}': give a Matrix Market file, grid:256x256 or random:4096x4",
                path.string());
  }
  const fs::path& file = *found;
  using Symmetry = MatrixMarket::Symmetry;
  const MatrixMarket read = read_matrix_market(file);
  SolverCase solve{.matrix = MatrixName::of_file(file, read.digest()),
                   .is_complex = read.is_complex};
  if (read.symmetry == Symmetry::symmetric || read.symmetry == Symmetry::hermitian) {
    solve.kind =
        read.symmetry == Symmetry::symmetric ? MatrixKind::symmetric : MatrixKind::hermitian;
  }
  note_place(solve.matrix, file);
  return solve;
}

std::vector<fs::path> candidates_for(const MatrixName& name) {
  if (const fs::path noted = environment_value(variable_of(name).c_str()); !noted.empty()) {
    return {noted};
  }
  std::vector<fs::path> files;
  const std::string folders = environment_value("BLASWATCH_MATRICES") + ":.";
  for (const fs::path folder : split(folders, ':')) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      if (MatrixName::of_file(entry, 0).stem != name.stem) {
        continue;
      }
      if (const auto file = file_at(entry)) {
        files.push_back(*file);
      }
    }
  }
  return files;
}

// Assembly may round the two triangles differently, and the solver reads only one.
bool is_mirrored(const SparseMatrix& matrix, bool conjugated) {
  constexpr double kRounding = 1e-13;
  double largest = 0;
  double furthest = 0;
  for (const MatrixEntry& entry : matrix.entries()) {
    const MatrixEntry* const image = matrix.find(entry.column, entry.row);
    const Complex other = image == nullptr ? 0 : image->value;
    largest = std::max(largest, std::abs(entry.value));
    furthest = std::max(furthest, std::abs(entry.value - (conjugated ? std::conj(other) : other)));
  }
  return furthest <= kRounding * largest;
}

// Or the library would be blamed for a system that none can solve.
void require_solvable(const SparseMatrix& matrix, std::string_view name) {
  std::vector<double> row_sums(matrix.rows());
  std::vector<bool> column_is_used(matrix.rows());
  for (const auto& [row, column, value] : matrix.entries()) {
    if (!std::isfinite(value.real()) || !std::isfinite(value.imag())) {
      throw Error("{}: the entries at ({},{}) add up to infinity: scale the matrix down", name,
                  row + 1, column + 1);
    }
    row_sums[row] += std::abs(value.real()) + std::abs(value.imag());
    column_is_used[column] = column_is_used[column] || value != 0.0;
  }
  for (std::int32_t index = 0; index < matrix.rows(); ++index) {
    if (row_sums[index] == 0 || !column_is_used[index]) {
      throw Error("{}: {} {} is empty or all zeros, so the matrix is singular: take another", name,
                  row_sums[index] == 0 ? "row" : "column", index + 1);
    }
    if (!std::isfinite(row_sums[index])) {
      throw Error("{}: row {} adds up to infinity: scale the matrix down", name, index + 1);
    }
  }
}

}  // namespace

std::string MatrixFiles::name_case(std::string_view typed, const fs::path& folder) {
  return name_of(parse_solver_case(typed, [&](const fs::path& path, SolverCase& solve) {
    const fs::path file = folder / with_home(path);
    if (!declared_.contains(file)) {
      declared_[file] = declared_by(file);
    }
    const Phase phase = solve.phase;
    solve = declared_[file];
    solve.phase = phase;
  }));
}

MatrixMarket find_matrix(const MatrixName& name) {
  std::string instead;
  for (const fs::path& file : candidates_for(name)) {
    try {
      MatrixMarket read = read_matrix_market(file);
      if (MatrixName::of_file(file, read.digest()).digest == name.digest) {
        note_place(name, file);
        return read;
      }
      instead = fmt::format(" ({} holds another)", file.string());
    } catch (const Error& problem) {
      instead = fmt::format(" ({})", problem.what());
    }
  }
  throw Error(
      "no file has the matrix {}{}: write its path, or put its folder in BLASWATCH_MATRICES",
      name.text(), instead);
}

void require_fit(const SolverCase& solve, const MatrixMarket& file) {
  if (file.is_pattern) {  // its values are made to fit
    return;
  }
  const std::string name = name_of(solve);
  const SparseMatrix& matrix = file.matrix;
  require_solvable(matrix, name);
  const auto is_real = [](const MatrixEntry& entry) { return entry.value.imag() == 0; };
  if (!solve.is_complex && !std::ranges::all_of(matrix.entries(), is_real)) {
    throw Error("{}: the matrix is complex: write type:c64", name);
  }
  const bool conjugated = solve.is_complex && solve.kind != MatrixKind::symmetric;
  if (solve.kind != MatrixKind::general && !is_mirrored(matrix, conjugated)) {
    throw Error("{}: the matrix is not {}: write kind:general", name,
                conjugated ? "Hermitian" : "symmetric");
  }
}

void require_matrices(std::span<const std::string> names) {
  std::map<std::string, std::vector<SolverCase>> by_file;
  for (const std::string& name : names) {
    if (SolverCase solve = parse_solver_case(name); !solve.matrix.digest.empty()) {
      by_file[solve.matrix.text()].push_back(solve);
    }
  }
  for (const auto& [text, cases] : by_file) {
    const MatrixMarket file = find_matrix(cases.front().matrix);
    for (const SolverCase& solve : cases) {
      require_fit(solve, file);
    }
  }
}

}  // namespace blaswatch
