#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.h"

// What the collector and `blaswatch-bench --worker` say to each other, a line of JSON at a time.
// The worker opens with `ready`. It answers each line of tasks with `started` before every task,
// `finished` for each some time after it, and then `idle`. When it cannot go on, as after a crash
// on the GPU, its last word is `refused`.
namespace blaswatch {

// With no flag the case is only called once, which loads its kernels.
struct Task {
  std::string name;
  bool check = false;
  bool time = false;
  bool naive = false;  // with `time`: a plain kernel too
  // Alone, and as a process's first task. Its round has nothing but that counter.
  bool first_call = false;
  std::string workload;  // the text of the workload that a sequence replays
};

struct WorkerMessage {
  enum class Event : std::uint8_t { ready, refused, started, finished, idle };
  Event event = Event::ready;

  std::string reason;           // refused
  Context context;              // ready
  int devices = 1;              // ready: how many there are to choose from
  int workers_at_once = 1;      // ready: how many workers the device has room for
  std::int64_t free_bytes = 0;  // ready: of which so many idle workers hold up to half
  int workers_on_host = 1024;   // ready: how many the host has room for
  double launch_us = 0;         // ready: what one more launch adds to a call, in this process
  Result result;                // started: its name. finished: at most one round

  std::vector<std::string> throttle_reasons;  // idle
  int gpu_processes = 0;                      // idle: workers included
  double clock_wait_s = 0;                    // idle: in these tasks
};

std::string format_tasks(std::span<const Task> tasks);
std::vector<Task> parse_tasks(std::string_view line);
std::string format_message(const WorkerMessage& message);
WorkerMessage parse_message(std::string_view line);

}  // namespace blaswatch
