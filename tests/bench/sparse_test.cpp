#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "bench/backend.h"
#include "bench/sparse/cudss_library.h"
#include "bench/sparse/solver.h"
#include "core/sparse/matrix_market.h"

namespace blaswatch::bench {
namespace {

using testing::HasSubstr;
using Vector = std::vector<Complex>;
using Fault = std::function<void(Vector& solution)>;

// Gaussian elimination with no pivoting, on a dense copy. Like cuDSS, it reads one triangle of a
// matrix that is said to be symmetric.
class DenseSolver : public Solver {
 public:
  DenseSolver(SolverCase solve, const LinearSystem& system, Fault fault = {})
      : solve_(std::move(solve)), system_(&system), fault_(std::move(fault)) {}

  Time execute(Phase phase) override {
    if (phase == Phase::factorization) {
      factor();
    } else if (phase == Phase::solve) {
      solve();
    }
    return {.total_us = 30'000.0 + static_cast<double>(phase), .host_us = 1};
  }
  std::string trace(Phase phase) override { return std::string(name_of(phase)); }
  Vector solution() override { return x_; }
  [[nodiscard]] Counters counters() const override { return {}; }

  [[nodiscard]] bool has_positive_pivots() const {
    return std::ranges::all_of(a_,
                               [&](const Vector& row) { return row[&row - a_.data()].real() > 0; });
  }

 private:
  void factor() {
    const size_t n = system_->matrix.rows();
    a_.assign(n, Vector(n));
    for (const auto& [row, column, value] : system_->matrix.entries()) {
      if (solve_.kind == MatrixKind::general) {
        a_[row][column] = value;
      } else if (column >= row) {
        a_[row][column] = value;
        a_[column][row] = solve_.kind == MatrixKind::symmetric ? value : std::conj(value);
      }
    }
    for (size_t k = 0; k < n; ++k) {
      for (size_t i = k + 1; i < n; ++i) {
        a_[i][k] /= a_[k][k];
        for (size_t j = k + 1; j < n; ++j) {
          a_[i][j] -= a_[i][k] * a_[k][j];
        }
      }
    }
  }

  void solve() {
    const size_t n = a_.size();
    x_ = system_->right_hand_sides;
    for (size_t start = 0; start < x_.size(); start += n) {
      const auto x = std::span(x_).subspan(start, n);
      for (size_t i = 0; i < n; ++i) {
        for (size_t j = 0; j < i; ++j) {
          x[i] -= a_[i][j] * x[j];
        }
      }
      for (size_t i = n; i-- > 0;) {
        for (size_t j = i + 1; j < n; ++j) {
          x[i] -= a_[i][j] * x[j];
        }
        x[i] /= a_[i][i];
      }
    }
    if (fault_) {
      fault_(x_);
    }
  }

  SolverCase solve_;
  const LinearSystem* system_;
  Fault fault_;
  std::vector<Vector> a_;
  Vector x_;
};

Result measure(const std::string& name, const Fault& fault = {}) {
  return perform(
      [&](const SolverCase& solve, const LinearSystem& system) {
        return std::make_unique<DenseSolver>(solve, system, fault);
      },
      {.name = name, .check = true, .time = true});
}

TEST(SparseSystem, OfEveryKindIsSolvedAndFoundRight) {
  for (const char* matrix : {"grid:1x1", "grid:6x5", "grid:3x4x2", "random:30x3", "random:4x9"}) {
    for (const char* kind : {"general", "symmetric", "hermitian", "spd"}) {
      for (const char* type : {"f64", "c64"}) {
        const auto name =
            fmt::format("cudss/analysis/{}/kind:{}/type:{}/rhs:2", matrix, kind, type);
        const Result result = measure(name);
        EXPECT_EQ(result.failure, std::nullopt) << name;
        EXPECT_LT(result.rounds.at(0).counters.at("residual"), 1e-14) << name;
      }
    }
  }
}

TEST(SparseSystem, IsDefiniteOnlyWhereItSaysSo) {
  for (const std::string kind : {"spd", "hpd/type:c64", "symmetric", "hermitian/type:c64"}) {
    const SolverCase solve = parse_solver_case("cudss/solve/random:30x3/kind:" + kind);
    const LinearSystem system = system_of(solve);
    DenseSolver solver(solve, system);
    solver.execute(Phase::factorization);
    EXPECT_EQ(solver.has_positive_pivots(), solve.kind == MatrixKind::definite) << kind;
  }
}

TEST(SparseSystem, StaysWhatItsNameHasMeant) {
  const auto digest = [](const std::string& rest) {
    return MatrixMarket{system_of(parse_solver_case("cudss/solve/" + rest)).matrix}.digest();
  };
  EXPECT_EQ(digest("grid:4x3x2"), 14530277498949263481U);
  EXPECT_EQ(digest("random:50x3/kind:hpd/seed:7/type:c64"), 14933297248188482426U);
  EXPECT_NE(digest("grid:4x3x2/seed:2"), digest("grid:4x3x2"));
  // Each of 24 points, and twice each of 18 + 16 + 12 neighbouring pairs.
  EXPECT_EQ(measure("cudss/solve/grid:4x3x2").rounds.at(0).counters.at("nonzeros"), 116);
}

TEST(SparseSystem, AWrongSolutionIsFoundAndStillTimed) {
  for (const Fault& fault : std::vector<Fault>{
           [](Vector& x) { x.back() *= 1 + 1e-7; },
           [](Vector& x) { x.back() = std::conj(x.back()); },
           [](Vector& x) { x.front() = NAN; },
           [](Vector& x) { x.front() = {0, INFINITY}; },
           [](Vector& x) { x.front() = 1e200; },
           [](Vector& x) { x.assign(x.size(), 0); },
       }) {
    const Result result = measure("cudss/analysis/grid:5x5/rhs:3/type:c64", fault);
    EXPECT_EQ(result.failure.value_or(Failure{}).kind, Failure::Kind::wrong);
    EXPECT_EQ(result.rounds.size(), 1);
  }
}

// Its solution has hardly a right digit, and yet no solver could do better.
TEST(SparseSystem, AnIllConditionedOneIsNotCalledWrong) {
  constexpr int kRows = 14;
  for (const double scale : {1e-150, 1.0, 1e150}) {
    std::vector<MatrixEntry> hilbert;
    for (int place = 0; place < kRows * kRows; ++place) {
      const auto [row, column] = std::div(place, kRows);
      hilbert.push_back({row, column, scale / (row + column + 1)});
    }
    const LinearSystem system{{kRows, hilbert}, Vector(kRows, scale)};
    DenseSolver solver({}, system);
    solver.execute(Phase::factorization);
    solver.execute(Phase::solve);
    EXPECT_LT(system.residual_of(solver.solution()), 1e-15) << scale;
  }
}

TEST(SolverRound, TimesTheNamedPhaseAlone) {
  const Result result = measure("cudss/factorization/grid:3x3");
  EXPECT_EQ(result.label, "factorization");
  EXPECT_EQ(result.rounds.at(0).time_us, 30'001);
  EXPECT_EQ(result.rounds.at(0).samples, 4);
}

TEST(SolverRound, AFailingStatusIsAResultButACrashEndsTheProcess) {
  const auto failing = [](const Failure& failure) {
    return measure("cudss/solve/grid:3x3",
                   [&](Vector&) { throw CaseFailure(failure.kind, failure.detail); });
  };
  EXPECT_EQ(failing(failure_of_status(2, "solve")).failure->message(),
            "out_of_memory: solve gave CUDSS_STATUS_ALLOC_FAILED");
  EXPECT_EQ(failing(failure_of_status(7, "solve")).failure->message(),
            "error: solve gave status 7");
  EXPECT_THAT(failing(failure_of_info(3, "factorization", true)).failure->message(),
              HasSubstr("CUDSS_DATA_INFO 3: cuDSS finds the matrix not positive definite"));
  EXPECT_THROW(failing({.kind = Failure::Kind::crashed}), CaseFailure);
}

}  // namespace
}  // namespace blaswatch::bench
