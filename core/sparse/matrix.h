#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

namespace blaswatch {

// cuDSS is given 32-bit indices.
inline constexpr std::int64_t kMostRows = 50'000'000;
inline constexpr std::int64_t kMostEntries = 1'000'000'000;

using Complex = std::complex<double>;

struct MatrixEntry {
  std::int32_t row = 0;  // from 0
  std::int32_t column = 0;
  Complex value;

  bool operator==(const MatrixEntry&) const = default;
};

// A square matrix, with both of its triangles.
class SparseMatrix {
 public:
  // Entries may come in any order. Those in one place add up.
  SparseMatrix(std::int32_t rows, const std::vector<MatrixEntry>& entries);

  [[nodiscard]] std::int32_t rows() const { return static_cast<std::int32_t>(starts_.size() - 1); }
  // By row, then by column.
  [[nodiscard]] std::span<const MatrixEntry> entries() const { return entries_; }
  [[nodiscard]] std::span<const MatrixEntry> row(std::int32_t index) const {
    return entries().subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }
  // Null where nothing is stored.
  [[nodiscard]] const MatrixEntry* find(std::int32_t row_index, std::int32_t column) const;

  bool operator==(const SparseMatrix&) const = default;

 private:
  std::vector<MatrixEntry> entries_;
  std::vector<std::int32_t> starts_;
};

// SplitMix64's step, over a further word. Digests and generated matrices rest on it, and names on
// them, so it never changes.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
  state = (state ^ word) + 0x9e3779b97f4a7c15;
  state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
  return state ^ (state >> 31);
}

}  // namespace blaswatch
