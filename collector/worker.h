#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <reproc++/reproc.hpp>
#include <span>
#include <string>

#include "core/worker_protocol.h"

namespace blaswatch {

using Seconds = std::chrono::duration<double>;

// One `blaswatch-bench --worker` process, from beside this program. One thread uses it at a time.
class Worker {
 public:
  // Waits until it is ready, or throws an Error that says why it will not be. Without a device it
  // only names its library.
  Worker(const std::string& library, std::optional<int> device);

  [[nodiscard]] const WorkerMessage& greeting() const { return greeting_; }
  [[nodiscard]] bool is_fresh() const { return is_fresh_; }  // it has had no task

  // Hands each task's result to `take`, and gives the closing `idle` message. A task that crashes
  // the worker or outlasts its deadline gets that failure; those without a result are then undone,
  // nothing is returned, and the worker is of no more use.
  std::optional<WorkerMessage> perform(std::span<const Task> tasks,
                                       const std::function<Seconds(size_t task)>& deadline_of,
                                       const std::function<void(size_t task, Result)>& take);

 private:
  // Throws Lost if the worker ends, or says nothing in time.
  WorkerMessage receive(Seconds patience);
  void send(std::string_view line);

  reproc::process process_;
  std::string unread_;
  WorkerMessage greeting_;
  bool is_fresh_ = true;
};

}  // namespace blaswatch
