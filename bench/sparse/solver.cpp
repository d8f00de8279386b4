#include "bench/sparse/solver.h"

#include <cmath>
#include <new>

#include "bench/backend.h"
#include "bench/probe/samples.h"
#include "core/error.h"

namespace blaswatch::bench {
namespace {

constexpr double kBudgetUs = 100'000;
constexpr size_t kMostSolverSamples = 25;

Round time_phase(Solver& solver, Phase phase) {
  std::vector<double> total_us;
  std::vector<double> host_us;
  for (double spent_us = 0; spent_us < kBudgetUs && total_us.size() < kMostSolverSamples;) {
    const Solver::Time time = solver.execute(phase);
    total_us.push_back(time.total_us);
    host_us.push_back(time.host_us);
    spent_us += time.total_us;
  }
  return {.time_us = probe::rounded_median(total_us),
          .host_us = probe::rounded_median(host_us),
          .samples = std::ssize(total_us)};
}

Failure wrong(const SolverCase& solve, double residual, const Counters& counters) {
  std::string detail = std::isfinite(residual) ? fmt::format("the residual is {:.1e}, over {:.0e}",
                                                             residual, kResidualTolerance)
                                               : "the solution is not finite";
  if (const auto pivots = counters.find(kReplacedPivots);
      pivots != counters.end() && pivots->second > 0) {
    detail += fmt::format("; {} small pivots were replaced", pivots->second);
    if (!solve.uses_matching) {
      detail += solve.refinement_steps == 0 ? ": try matching:on or refine:2" : ": try matching:on";
    }
  }
  return {.kind = Failure::Kind::wrong, .detail = detail};
}

Result solve_and_check(const SolverMaker& make_solver, const Task& task) {
  const SolverCase solve = parse_solver_case(task.name);
  const LinearSystem system = system_of(solve);
  const auto solver = make_solver(solve, system);
  Result result{.name = task.name};
  for (const Phase phase : {Phase::analysis, Phase::factorization, Phase::solve}) {
    if (phase == solve.phase && task.time) {
      result.label = solver->trace(phase);  // which loads its kernels too
      result.rounds.push_back(time_phase(*solver, phase));
    } else {
      solver->execute(phase);
    }
  }
  // In every round: it costs little, and a race may show only now and then.
  const double residual = system.residual_of(solver->solution());
  Counters counters = solver->counters();
  if (residual > kResidualTolerance) {
    result.failure = wrong(solve, residual, counters);
  }
  counters["rows"] = system.matrix.rows();
  counters["nonzeros"] = static_cast<double>(system.matrix.entries().size());
  if (std::isfinite(residual)) {
    counters["residual"] = std::stod(fmt::format("{:.2g}", residual));
  }
  for (Round& round : result.rounds) {
    round.counters = counters;
  }
  return result;
}

}  // namespace

Result perform(const SolverMaker& make_solver, const Task& task) {
  using Kind = Failure::Kind;
  try {
    // A first call is measured for a BLAS alone.
    return task.first_call ? Result{.name = task.name} : solve_and_check(make_solver, task);
  } catch (const CaseFailure& problem) {
    if (problem.failure().kind == Kind::crashed) {
      throw;
    }
    return {.name = task.name, .failure = problem.failure()};
  } catch (const std::bad_alloc&) {
    return {.name = task.name,
            .failure = {{Kind::out_of_memory, "the host has too little for it"}}};
  } catch (const Error& problem) {  // a file that has gone meanwhile is no fault of the library
    return {.name = task.name, .failure = {{Kind::unsupported, problem.what()}}};
  }
}

}  // namespace blaswatch::bench
