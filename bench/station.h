#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/sparse/solver.h"
#include "bench/task.h"

namespace blaswatch::bench {

// The context of a library alone, which needs no driver. Throws Error.
Context identify_library(const std::string& library);

// This process's one library, a BLAS or a cuDSS, at work on one device.
class Station {
 public:
  // `library` is as load_blas() or load_cudss() takes it. Throws an Error if it cannot run here.
  Station(const std::string& library, bool is_cudss, int device);

  [[nodiscard]] const Context& context() const { return context_; }
  WorkerMessage greeting();

  // As TaskRunner's.
  void run(const Task& task);
  std::vector<Result> take_results();

  DeviceState rest() { return backend_->rest(); }

 private:
  // For cuDSS, that of its cuBLAS: it knows the device.
  std::unique_ptr<Backend> backend_;
  Context context_;
  std::optional<TaskRunner> blas_;
  SolverMaker make_solver_;
  std::vector<Result> solved_;
};

}  // namespace blaswatch::bench
