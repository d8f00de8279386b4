#include "core/sparse/matrix_market.h"
#include "tests/fuzz/fuzz.h"

void blaswatch::fuzz(std::string_view input) {
  const SparseMatrix matrix = parse_matrix_market(input).matrix;
  for (const MatrixEntry& entry : matrix.entries()) {
    require([&] { return matrix.find(entry.row, entry.column) == &entry; });
  }
}
