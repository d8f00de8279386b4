#include "bench/sparse/gpu/cudss_solver.h"

#include <array>

#include "bench/gpu/as_case.h"
#include "bench/probe/cuda/tracer.h"
#include "bench/probe/samples.h"
#include "bench/sparse/gpu/cudss_api.h"
#include "bench/sparse/gpu/device_system.h"
#include "bench/sparse/gpu/phase_trace.h"
#include "core/error.h"

namespace blaswatch::bench {
namespace {

using cudss::Object;
using Owned = std::unique_ptr<void, std::function<void(Object)>>;

// What a process's solvers share.
struct Cudss {
  probe::SharedLibrary code;
  CudssInterface numbers;
  Object handle = nullptr;

  template <typename Function, typename... Arguments>
  void call(const char* name, Arguments... arguments) const {
    if (const int status = code.find<Function>(name)(arguments...); status != 0) {
      const Failure failure = failure_of_status(status, name);
      throw CaseFailure(failure.kind, failure.detail);
    }
  }
};

class CudssSolver : public Solver {
 public:
  CudssSolver(const Cudss& cudss, const SolverCase& solve, const LinearSystem& system)
      : cudss_(cudss), solve_(solve), system_(solve, system) {
    Object made = nullptr;
    cudss_.call<cudss::Create>("cudssConfigCreate", &made);
    config_ = {made, cudss_.code.find<cudss::Destroy>("cudssConfigDestroy")};
    configure(cudss_.numbers.hybrid_mode, static_cast<int>(solve.is_hybrid));
    configure(cudss_.numbers.refinement_steps, static_cast<int>(solve.refinement_steps));
    if (solve.uses_matching) {
      if (!cudss_.numbers.matching) {
        throw CaseFailure(Failure::Kind::unsupported, "this cuDSS has no matching");
      }
      configure(*cudss_.numbers.matching, 1);
    }
    const bool is_hpd = solve.is_complex && solve.kind == MatrixKind::definite;
    cudss_.call<cudss::MatrixCreateCsr>(
        "cudssMatrixCreateCsr", &made, system_.rows, system_.rows, system_.entries,
        system_.row_starts.get(), nullptr, system_.columns.get(), system_.values.get(), CUDA_R_32I,
        value_type(), is_hpd ? cudss::kHpd : static_cast<int>(solve.kind),
        solve.kind == MatrixKind::general ? cudss::kFullView : cudss::kUpperView, cudss::kBaseZero);
    matrix_ = own_matrix(made);
    solution_ = dense(system_.solution);
    right_hand_sides_ = dense(system_.right_hand_sides);
  }

  Time execute(Phase phase) override {
    prepare(phase);
    const Time time = run(phase);
    inspect(phase);
    return time;
  }

  std::string trace(Phase phase) override {
    prepare(phase);
    PhaseTrace traced = trace_phase([&] { run(phase); });
    inspect(phase);
    counters_.merge(traced.counters);
    return traced.label;
  }

  std::vector<Complex> solution() override {
    return as_case([this] { return system_.read_solution(); });
  }

  [[nodiscard]] Counters counters() const override { return counters_; }

 private:
  [[nodiscard]] cudaDataType_t value_type() const {
    return solve_.is_complex ? CUDA_C_64F : CUDA_R_64F;
  }

  [[nodiscard]] Owned own_matrix(Object matrix) const {
    return {matrix, cudss_.code.find<cudss::Destroy>("cudssMatrixDestroy")};
  }

  [[nodiscard]] Owned dense(const probe::DeviceMemory& values) const {
    Object made = nullptr;
    cudss_.call<cudss::MatrixCreateDn>("cudssMatrixCreateDn", &made, system_.rows,
                                       solve_.right_hand_sides, system_.rows, values.get(),
                                       value_type(), cudss::kColumnMajor);
    return own_matrix(made);
  }

  template <typename Value>
  void configure(int parameter, Value value) {
    cudss_.call<cudss::ConfigSet>("cudssConfigSet", config_.get(), parameter, &value, sizeof value);
  }

  template <typename Value>
  Value ask(int parameter) {
    Value value = 0;
    size_t written = 0;
    cudss_.call<cudss::DataGet>("cudssDataGet", cudss_.handle, data_.get(), parameter, &value,
                                sizeof value, &written);
    return value;
  }

  void prepare(Phase phase) {
    if (phase == Phase::analysis) {
      data_.reset();
      Object made = nullptr;
      cudss_.call<cudss::DataCreate>("cudssDataCreate", cudss_.handle, &made);
      data_ = {made, std::bind_front(cudss_.code.find<cudss::DataDestroy>("cudssDataDestroy"),
                                     cudss_.handle)};
    }
    // After the analysis, which tells the least that it may be.
    if (phase == Phase::factorization && solve_.limit_bytes > 0) {
      configure(cudss_.numbers.hybrid_limit, solve_.limit_bytes);
    }
    as_case([this] { system_.clear_solution(); });
  }

  Time run(Phase phase) {
    const CudssInterface& numbers = cudss_.numbers;
    const std::array codes{numbers.analysis, numbers.factorization, numbers.solve};
    auto* const start = cudss_.code.find<cudss::Execute>("cudssExecute");
    int status = 0;
    cudaError_t waited = cudaSuccess;
    Time time;
    time.total_us = probe::host_time_us([&] {
      time.host_us = probe::host_time_us([&] {
        status = start(cudss_.handle, codes.at(static_cast<size_t>(phase)), config_.get(),
                       data_.get(), matrix_.get(), solution_.get(), right_hand_sides_.get());
      });
      waited = cudaDeviceSynchronize();  // hybrid mode may copy on streams of its own
    });
    if (waited != cudaSuccess) {
      throw CaseFailure(Failure::Kind::crashed,
                        fmt::format("{}, and then {}",
                                    status == 0 ? fmt::format("{} returned", name_of(phase))
                                                : failure_of_status(status, name_of(phase)).detail,
                                    cudaGetErrorString(waited)));
    }
    if (status != 0) {
      fail(failure_of_status(status, name_of(phase)));
    }
    return time;
  }

  void inspect(Phase phase) {
    if (const int info = ask<int>(cudss::kInfo); info != 0) {
      fail(failure_of_info(info, name_of(phase), solve_.kind == MatrixKind::definite));
    }
    if (phase == Phase::analysis && solve_.is_hybrid) {
      least_bytes_ = ask<std::int64_t>(cudss::kLeastHybridMemory);
      counters_["least_limit_bytes"] = static_cast<double>(least_bytes_);
    }
    if (phase == Phase::factorization) {
      counters_["factor_nonzeros"] = static_cast<double>(ask<std::int64_t>(cudss::kFactorEntries));
      counters_[kReplacedPivots] = ask<std::int32_t>(cudss::kPivots);
    }
  }

  [[noreturn]] void fail(Failure failure) const {
    if (solve_.limit_bytes > 0 && solve_.limit_bytes < least_bytes_) {
      failure.detail +=
          fmt::format(": cuDSS asks for limit:{}MiB or more", (least_bytes_ >> 20) + 1);
    }
    throw CaseFailure(failure.kind, failure.detail);
  }

  Cudss cudss_;
  SolverCase solve_;
  DeviceSystem system_;
  Owned config_, matrix_, solution_, right_hand_sides_, data_;
  std::int64_t least_bytes_ = 0;
  Counters counters_;
};

}  // namespace

SolverMaker open_cudss(const CudssLibrary& library) {
  Cudss cudss{.code = library.code, .numbers = cudss_interface(library.version)};
  probe::stop_tracing();
  try {
    cudaStream_t stream = nullptr;
    as_case([&] { BLASWATCH_CUDA_CALL(cudaStreamCreate(&stream)); });
    cudss.call<cudss::Create>("cudssCreate", &cudss.handle);
    cudss.call<cudss::SetStream>("cudssSetStream", cudss.handle, stream);
  } catch (const CaseFailure& problem) {
    throw Error("cuDSS {} does not start: {}; try another --lib", library.version.text(),
                problem.what());
  }
  return [cudss](const SolverCase& solve, const LinearSystem& system) {
    return as_case([&] { return std::make_unique<CudssSolver>(cudss, solve, system); });
  };
}

}  // namespace blaswatch::bench
