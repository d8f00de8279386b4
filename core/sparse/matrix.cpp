#include "core/sparse/matrix.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace blaswatch {

SparseMatrix::SparseMatrix(std::int32_t rows, const std::vector<MatrixEntry>& entries)
    : entries_(entries.size()), starts_(rows + 1) {
  for (const MatrixEntry& entry : entries) {
    ++starts_[entry.row + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<std::int32_t> ends = starts_;
  for (const MatrixEntry& entry : entries) {
    entries_[ends[entry.row]++] = entry;
  }
  // By value too, so that the rounding of a sum does not depend on the order of its terms.
  const auto comes_first = [](const MatrixEntry& a, const MatrixEntry& b) {
    return a.column != b.column ? a.column < b.column
                                : std::pair(a.value.real(), a.value.imag()) <
                                      std::pair(b.value.real(), b.value.imag());
  };
  std::int32_t kept = 0;
  for (std::int32_t index = 0; index < rows; ++index) {
    const std::span unmerged(entries_.begin() + starts_[index], entries_.begin() + ends[index]);
    std::ranges::sort(unmerged, comes_first);
    starts_[index] = kept;
    for (const MatrixEntry& entry : unmerged) {
      if (kept > starts_[index] && entries_[kept - 1].column == entry.column) {
        entries_[kept - 1].value += entry.value;
      } else {
        entries_[kept++] = entry;
      }
    }
  }
  starts_[rows] = kept;
  entries_.resize(kept);
}

const MatrixEntry* SparseMatrix::find(std::int32_t row_index, std::int32_t column) const {
  const auto stored = row(row_index);
  const auto found = std::ranges::lower_bound(stored, column, {}, &MatrixEntry::column);
  return found != stored.end() && found->column == column ? &*found : nullptr;
}

}  // namespace blaswatch
