#pragma once

#include <vector>

#include "bench/backend.h"
#include "core/worker_protocol.h"

namespace blaswatch::bench {

// Checks cases and times them for one round. What goes wrong is part of a case's result.
class TaskRunner {
 public:
  explicit TaskRunner(Backend& backend) : backend_(&backend) {}

  // Throws a CaseFailure only for a crash, after which the process can do no more.
  void run(const Task& task);
  // Of the tasks run since the last call, in their order.
  std::vector<Result> take_results();

 private:
  struct Done {
    Result result;
    bool awaits_timing = false;  // which the back end holds
  };

  void run_case(const Task& task, Result& result);
  void run_sequence(const Task& task, Result& result);
  void collect_timings();

  Backend* backend_;
  std::vector<Done> done_;
};

// One task by itself.
Result perform(Backend& backend, const Task& task);

}  // namespace blaswatch::bench
