#include "collector/worker.h"

#include <array>

#include "collector/bench_program.h"
#include "collector/interrupt.h"
#include "collector/program.h"
#include "core/error.h"

namespace blaswatch {
namespace {

using namespace std::chrono_literals;
using Event = WorkerMessage::Event;

// A large library on a cold network disk loads slowly.
constexpr Seconds kStartPatience = 180s;
constexpr reproc::milliseconds kInterruptCheck = 50ms;

struct Lost : std::exception {
  explicit Lost(Failure how) : failure(std::move(how)) {}
  Failure failure;
};

}  // namespace

Worker::Worker(const std::string& library, std::optional<int> device) {
  const std::vector<std::string> command{
      bench_program(), "--worker", "--lib", library,
      device ? fmt::format("--device={}", *device) : "--identify"};
  reproc::options options;
  options.redirect.err.type = reproc::redirect::parent;
  options.stop.first = {.action = reproc::stop::kill, .timeout = 10s};
  if (const auto problem = process_.start(command, options)) {
    throw Error("cannot start {}: {}; keep it beside blaswatch", command[0], problem.message());
  }
  try {
    greeting_ = receive(kStartPatience);
  } catch (const Lost& lost) {
    throw Error("{} does not start ({}): try another --lib", library, lost.failure.message());
  }
  if (greeting_.event != Event::ready) {
    throw Error("{}", greeting_.reason);
  }
}

std::optional<WorkerMessage> Worker::perform(std::span<const Task> tasks,
                                             const std::function<Seconds(size_t)>& deadline_of,
                                             const std::function<void(size_t, Result)>& take) {
  is_fresh_ = false;
  send(format_tasks(tasks));
  size_t started = 0;
  size_t finished = 0;
  try {
    while (true) {
      WorkerMessage message =
          receive(started > finished ? deadline_of(started - 1) : kStartPatience);
      if (message.event == Event::started) {
        ++started;
      } else if (message.event == Event::finished) {
        take(finished++, std::move(message.result));
      } else if (message.event == Event::idle) {
        return message;
      } else {
        throw Lost({.kind = Failure::Kind::crashed, .detail = message.reason});
      }
    }
  } catch (const Lost& lost) {
    // One that died between tasks counts against the next, so that trying again comes to an end.
    if (const size_t blamed = started > finished ? started - 1 : started; blamed < tasks.size()) {
      take(blamed, {.name = tasks[blamed].name, .failure = lost.failure});
    }
    return std::nullopt;
  }
}

// If the worker has died, the next receive() finds out how.
void Worker::send(std::string_view line) {
  while (!line.empty()) {
    const auto [written, problem] =
        process_.write(reinterpret_cast<const std::uint8_t*>(line.data()), line.size());
    if (problem) {
      return;
    }
    line.remove_prefix(written);
  }
}

WorkerMessage Worker::receive(Seconds patience) {
  // Counted in waits rather than by the clock, so that a job that was suspended has no timeouts.
  Seconds waited{};
  while (unread_.find('\n') == std::string::npos) {
    const auto [events, unpolled] = process_.poll(reproc::event::out, kInterruptCheck);
    if (InterruptWatch::interrupted()) {
      throw Interrupted();
    }
    if (unpolled || events == 0) {
      waited += kInterruptCheck;
      if (waited >= patience) {
        throw Lost({.kind = Failure::Kind::timeout,
                    .detail = fmt::format("no result in {:.3g} s", patience.count())});
      }
      continue;
    }
    std::array<std::uint8_t, 16384> block{};
    const auto [size, closed] = process_.read(reproc::stream::out, block.data(), block.size());
    if (closed) {
      const int status = process_.wait(10s).first;
      if (InterruptWatch::interrupted_with_child(status)) {
        throw Interrupted();
      }
      throw Lost({.kind = Failure::Kind::crashed, .detail = describe_end(status)});
    }
    unread_.append(block.begin(), block.begin() + static_cast<std::ptrdiff_t>(size));
  }
  const auto end = unread_.find('\n');
  WorkerMessage message = parse_message(std::string_view(unread_).substr(0, end));
  unread_.erase(0, end + 1);
  return message;
}

}  // namespace blaswatch
