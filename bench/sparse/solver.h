#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bench/sparse/linear_system.h"
#include "core/report.h"
#include "core/worker_protocol.h"

namespace blaswatch::bench {

// The host's clock, from the call until the GPU has finished. A sparse solver's phases work on the
// host between their launches, so the GPU's own span would not be what its user waits for.
inline constexpr const char* kSolverTimer = "wall-synced";

// A direct solver with one system loaded. A phase may be repeated; an analysis starts afresh.
// Whatever goes wrong is thrown as a CaseFailure.
class Solver {
 public:
  struct Time {
    double total_us = 0;
    double host_us = 0;  // until the call returned
  };

  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  virtual Time execute(Phase phase) = 0;
  // Executes it under the tracer, which slows it, and gives its label.
  virtual std::string trace(Phase phase) = 0;
  virtual std::vector<Complex> solution() = 0;
  // What the phases so far have told.
  [[nodiscard]] virtual Counters counters() const = 0;
};

// The counter of pivots that were too small, and that the solver replaced.
inline constexpr const char* kReplacedPivots = "replaced_pivots";

using SolverMaker = std::function<std::unique_ptr<Solver>(const SolverCase&, const LinearSystem&)>;

// Takes a system through all three phases, timing the case's own if the task says so, and checks
// the solution. Throws a CaseFailure only for a crash, after which the process can do no more.
Result perform(const SolverMaker& make_solver, const Task& task);

}  // namespace blaswatch::bench
