#pragma once

#include <array>
#include <csignal>
#include <stdexcept>

namespace blaswatch {

// Thrown out of a wait once InterruptWatch has seen Ctrl-C.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted before there was a result") {}
};

// While one lives, Ctrl-C, SIGTERM and SIGHUP only set a flag, so that what was measured can be
// kept.
class InterruptWatch {
 public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  static bool interrupted();
  // For when a child has ended with this status. A signal to the whole job reaches its processes
  // one by one, so if such a one ended the child, this waits a moment for ours.
  static bool interrupted_with_child(int status);
  static void forget();  // to go on after an interruption

 private:
  std::array<struct sigaction, 4> before_{};
};

}  // namespace blaswatch
