#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/report.h"
#include "core/worker_protocol.h"

namespace blaswatch {

// What else may be to blame if a task goes wrong.
enum class Company : std::uint8_t {
  other_workers,
  earlier_tasks,  // of the same process
  none,
};

// What one library's workers have found so far, by the case's place in the suite. Thread-safe.
class Ledger {
 public:
  explicit Ledger(const std::vector<std::string>& cases);

  // The first worker's word stands for all.
  void note_context(const Context& context);
  // From an `idle` message, sent while `workers` of our own were on the device.
  void note_device(const WorkerMessage& idle, size_t workers);

  // False for a case that cannot be timed.
  [[nodiscard]] bool is_open(size_t place) const;
  [[nodiscard]] bool is_checked(size_t place) const;
  // Whether it has crashed or hung, which then has to be confirmed with no company.
  [[nodiscard]] bool is_suspect(size_t place) const;
  // False if the task should be tried again, first in a fresh process. Throws an Error once the
  // library seems to hang on everything.
  bool record(size_t place, const Task& task, Result outcome, Company company);
  // False if the outcome has none. They join the case's rounds in the order recorded.
  bool record_first_call(size_t place, const Result& outcome);

  [[nodiscard]] Context context() const;
  [[nodiscard]] bool is_on_gpu() const;
  // Of the cases that have a round or a failure.
  [[nodiscard]] Report report() const;

 private:
  struct Entry {
    Result result;
    std::vector<double> first_calls_us;
    bool checked = false;
    bool is_suspect = false;
  };

  mutable std::mutex mutex_;
  Context context_;
  std::vector<Entry> entries_;
  std::set<std::string> throttle_reasons_;
  int other_processes_ = 0;
  double clock_wait_s_ = 0;
  int hangs_in_a_row_ = 0;
};

}  // namespace blaswatch
