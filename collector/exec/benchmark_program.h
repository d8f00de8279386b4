#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collector/exec/process.h"
#include "core/report.h"

namespace blaswatch::exec {

// What one process made of the benchmarks that it was given.
struct Attempt {
  Context context;
  // For the first so many of them, in order, with at most one round each. After a crash or a hang
  // the last is the benchmark that was running. One that the program left out has no name.
  std::vector<Result> results;
  bool interrupted = false;
};

// A user's Google Benchmark program, driven by that library's own flags.
class BenchmarkProgram {
 public:
  // Asks it for its benchmarks, or throws an Error. `timeout_s` is for each of them.
  BenchmarkProgram(std::vector<std::string> command, std::optional<double> timeout_s);

  [[nodiscard]] const std::string& path() const { return command_.front(); }
  // As reports have them, in the order in which the program runs them.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  // The name that a report has for one typed in full or in short; else those that go on from it,
  // as BM_sort/8 and BM_sort/64 do.
  [[nodiscard]] std::vector<std::string> find(const std::string& typed) const;

  // Starts it with nothing to measure.
  [[nodiscard]] Ending list(Environment environment, const std::string& filter = "") const;
  // `names` must be in the program's order. Throws an Error if it does not get as far as the first.
  [[nodiscard]] Attempt run(std::span<const std::string> names, Environment environment) const;

 private:
  [[nodiscard]] std::vector<std::string> listed() const;
  [[nodiscard]] Ending start(const std::vector<std::string>& flags, const Environment& environment,
                             const std::filesystem::path& report) const;

  std::vector<std::string> command_;
  double patience_s_;
  std::vector<std::string> names_;
  std::map<std::string, std::string> written_;  // by name: as the program has it
};

}  // namespace blaswatch::exec
