#include "bench/worker.h"

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <thread>

#include "bench/station.h"
#include "core/sparse/cudss_release.h"

namespace blaswatch::bench {
namespace {

using Event = WorkerMessage::Event;
using Clock = std::chrono::steady_clock;

// Results are cheaper by the dozen, but a crash or Ctrl-C loses those not yet reported.
constexpr std::chrono::milliseconds kReportEvery{100};

// The pipe is the worker's alone: what a library prints to stdout goes to stderr instead.
class Pipe {
 public:
  Pipe() : file_(fdopen(dup(STDOUT_FILENO), "w")) { dup2(STDERR_FILENO, STDOUT_FILENO); }

  void send(const WorkerMessage& message) const {
    if (std::fputs(format_message(message).c_str(), file_) < 0 || std::fflush(file_) != 0) {
      _exit(0);  // nobody is listening
    }
  }

 private:
  std::FILE* file_;
};

// Even a worker that hangs in a call must not outlive its collector.
void exit_when_stdin_closes() {
  std::thread([] {
    pollfd input{.fd = STDIN_FILENO, .events = 0};
    while (poll(&input, 1, -1) < 1) {
    }
    _exit(0);
  }).detach();
}

void do_tasks(Station& station, const Pipe& pipe) {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    const std::vector<Task> tasks = parse_tasks(line);
    auto reported = Clock::now();
    for (const Task& task : tasks) {
      pipe.send({.event = Event::started, .result = {.name = task.name}});
      station.run(task);
      if (&task == &tasks.back() || Clock::now() - reported > kReportEvery) {
        for (const Result& result : station.take_results()) {
          pipe.send({.event = Event::finished, .result = result});
        }
        reported = Clock::now();
      }
    }
    const DeviceState state = station.rest();
    pipe.send({.event = Event::idle,
               .throttle_reasons = state.throttle_reasons,
               .gpu_processes = state.processes,
               .clock_wait_s = state.clock_wait_s});
  }
}

}  // namespace

void serve_collector(const std::string& library, std::optional<int> device) {
  // Ctrl-C reaches the whole process group, but it is the collector's to act on.
  for (const int signal : {SIGINT, SIGHUP}) {
    static_cast<void>(std::signal(signal, SIG_IGN));
  }
  exit_when_stdin_closes();
  const Pipe pipe;
  std::optional<Station> station;
  try {
    if (device) {
      station.emplace(library, is_cudss_file(library), *device);
      pipe.send(station->greeting());
      do_tasks(*station, pipe);
    } else {
      pipe.send({.context = identify_library(library)});
    }
  } catch (const std::exception& problem) {
    pipe.send({.event = Event::refused, .reason = problem.what()});
  }
  _exit(0);  // tidying up would only take time, and can hang on a GPU that has faulted
}

}  // namespace blaswatch::bench
