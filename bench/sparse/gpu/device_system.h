#pragma once

#include <vector>

#include "bench/probe/cuda/cuda_call.h"
#include "bench/sparse/linear_system.h"

namespace blaswatch::bench {

// A system in the GPU's memory: compressed rows, of the upper triangle alone unless the case's kind
// is general. All of this throws CudaError, and is over when it returns.
class DeviceSystem {
 public:
  DeviceSystem(const SolverCase& solve, const LinearSystem& system);

  void clear_solution() const;
  [[nodiscard]] std::vector<Complex> read_solution() const;

  std::int64_t rows = 0;
  std::int64_t entries = 0;
  probe::DeviceMemory row_starts, columns, values, right_hand_sides, solution;

 private:
  size_t parts_ = 1;  // doubles in a value
  size_t solution_doubles_ = 0;
};

}  // namespace blaswatch::bench
