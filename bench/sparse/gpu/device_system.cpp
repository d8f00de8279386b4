#include "bench/sparse/gpu/device_system.h"

namespace blaswatch::bench {
namespace {

template <typename Number>
probe::DeviceMemory upload(const std::vector<Number>& numbers) {
  const size_t bytes = numbers.size() * sizeof(Number);
  probe::DeviceMemory memory = probe::allocate_on_device(bytes);
  BLASWATCH_CUDA_CALL(cudaMemcpy(memory.get(), numbers.data(), bytes, cudaMemcpyHostToDevice));
  return memory;
}

void append(std::vector<double>& doubles, Complex value, bool is_complex) {
  doubles.push_back(value.real());
  if (is_complex) {
    doubles.push_back(value.imag());
  }
}

}  // namespace

DeviceSystem::DeviceSystem(const SolverCase& solve, const LinearSystem& system)
    : rows(system.matrix.rows()),
      parts_(solve.is_complex ? 2 : 1),
      solution_doubles_(parts_ * system.right_hand_sides.size()) {
  std::vector<std::int32_t> starts{0};
  std::vector<std::int32_t> indices;
  std::vector<double> doubles;
  for (std::int32_t row = 0; row < rows; ++row) {
    for (const MatrixEntry& entry : system.matrix.row(row)) {
      if (solve.kind == MatrixKind::general || entry.column >= row) {
        indices.push_back(entry.column);
        append(doubles, entry.value, solve.is_complex);
      }
    }
    starts.push_back(static_cast<std::int32_t>(indices.size()));
  }
  entries = std::ssize(indices);
  row_starts = upload(starts);
  columns = upload(indices);
  values = upload(doubles);
  doubles.clear();
  for (const Complex value : system.right_hand_sides) {
    append(doubles, value, solve.is_complex);
  }
  right_hand_sides = upload(doubles);
  solution = probe::allocate_on_device(solution_doubles_ * sizeof(double));
  clear_solution();
}

void DeviceSystem::clear_solution() const {
  BLASWATCH_CUDA_CALL(cudaMemset(solution.get(), 0, solution_doubles_ * sizeof(double)));
  BLASWATCH_CUDA_CALL(cudaDeviceSynchronize());
}

std::vector<Complex> DeviceSystem::read_solution() const {
  std::vector<double> doubles(solution_doubles_);
  BLASWATCH_CUDA_CALL(cudaMemcpy(doubles.data(), solution.get(), doubles.size() * sizeof(double),
                                 cudaMemcpyDeviceToHost));
  std::vector<Complex> read;
  for (size_t at = 0; at < doubles.size(); at += parts_) {
    read.emplace_back(doubles[at], parts_ == 2 ? doubles[at + 1] : 0);
  }
  return read;
}

}  // namespace blaswatch::bench
