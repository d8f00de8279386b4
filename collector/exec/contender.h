#pragma once

#include <optional>
#include <span>
#include <string>

#include "collector/exec/benchmark_program.h"
#include "collector/exec/linkage.h"
#include "core/scratch_folder.h"
#include "core/worker_protocol.h"

namespace blaswatch::exec {

// A program with one library, on one device.
class Contender {
 public:
  // `library` is a path, `cpu`, or "" for the program's own. Throws an Error if it will not load.
  Contender(const BenchmarkProgram& program, const std::string& library, int device);

  // Throws an Error if the program wants a GPU, and there is none to be had.
  Attempt run(std::span<const std::string> names);

  // What an idle worker of our own sees of the program's GPU, if it uses one.
  [[nodiscard]] std::optional<WorkerMessage> look_at_gpu() const;

  // Empty until it has run.
  [[nodiscard]] const Context& context() const { return context_; }

 private:
  void describe(Context reported);
  [[nodiscard]] Context machine() const;
  [[nodiscard]] std::string some_cublas() const;

  const BenchmarkProgram* program_;
  int device_;
  ScratchFolder folder_;
  Linkage linkage_;
  Context library_;
  bool is_cpu_by_choice_ = false;
  bool is_on_gpu_ = false;
  std::optional<Context> machine_;  // where the program does not tell
  Context context_;
};

}  // namespace blaswatch::exec
