#include "collector/progress.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <vector>

namespace blaswatch {
namespace {

constexpr size_t kBarWidth = 24;
constexpr std::chrono::milliseconds kRedraw{100};

thread_local std::string thread_label;

// All stages share the terminal's last line.
std::mutex mutex;
std::vector<const Progress*> stages;
std::chrono::steady_clock::time_point drawn;

}  // namespace

Progress::Progress(const std::string& title, size_t steps)
    : title_(thread_label + title), steps_(steps), on_terminal_(isatty(STDERR_FILENO) != 0) {
  if (!on_terminal_) {
    spdlog::info("{}", title_);
  }
  const std::scoped_lock lock(mutex);
  stages.push_back(this);
}

Progress::~Progress() {
  const std::scoped_lock lock(mutex);
  std::erase(stages, this);
  if (on_terminal_) {
    static_cast<void>(std::fputs("\r\x1b[K", stderr));
  }
}

void Progress::label_thread(std::string label) { thread_label = std::move(label); }

void Progress::add_steps(size_t steps) {
  const std::scoped_lock lock(mutex);
  steps_ += steps;
}

double Progress::seconds_left(Clock::time_point now) const {
  const std::chrono::duration<double> spent = now - started_;
  return done_ == 0 ? -1 : (spent * (steps_ - done_) / done_).count();
}

void Progress::advance(size_t steps) {
  const std::scoped_lock lock(mutex);
  done_ = std::min(done_ + steps, steps_);
  const auto now = Clock::now();
  if (!on_terminal_ || now - drawn < kRedraw || done_ == 0) {
    return;
  }
  drawn = now;
  const Progress& last =
      *std::ranges::max(stages, {}, [&](const Progress* one) { return one->seconds_left(now); });
  // Without wrapping, and with the cursor left at the start, where a warning can replace the bar.
  fmt::print(stderr, "\r\x1b[K\x1b[?7l{} [{:<{}}] {:.0f} s left\x1b[?7h\r", last.title_,
             std::string(kBarWidth * last.done_ / last.steps_, '#'), kBarWidth,
             last.seconds_left(now));
}

}  // namespace blaswatch
