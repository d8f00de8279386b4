#pragma once

#include <chrono>
#include <string>

namespace blaswatch {

// One stage of work, shown on stderr: as a bar on a terminal, and else as one line. Of several at
// once, the bar shows the one with the most time left.
class Progress {
 public:
  Progress(const std::string& title, size_t steps);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Goes before the title of each stage that this thread begins from now on.
  static void label_thread(std::string label);

  // Both from any thread.
  void add_steps(size_t steps);
  void advance(size_t steps);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds_left(Clock::time_point now) const;

  std::string title_;
  size_t steps_;
  size_t done_ = 0;
  bool on_terminal_;
  Clock::time_point started_ = Clock::now();
};

}  // namespace blaswatch
