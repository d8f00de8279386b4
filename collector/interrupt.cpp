#include "collector/interrupt.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

namespace blaswatch {
namespace {

// SIGPIPE comes with writing to a worker that has died, which the write's own error tells.
constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

std::atomic<bool> was_interrupted = false;

bool is_interruption(int signal) {
  return signal != SIGPIPE && std::ranges::count(kSignals, signal) > 0;
}

void note_signal(int signal) {
  if (is_interruption(signal)) {
    was_interrupted = true;
  }
}

}  // namespace

InterruptWatch::InterruptWatch() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals.at(i), nullptr, &before_.at(i));
    if (kSignals.at(i) != SIGHUP || before_.at(i).sa_handler != SIG_IGN) {  // as under nohup
      sigaction(kSignals.at(i), &action, nullptr);
    }
  }
}

InterruptWatch::~InterruptWatch() {
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals.at(i), &before_.at(i), nullptr);
  }
}

void InterruptWatch::forget() { was_interrupted = false; }

bool InterruptWatch::interrupted() { return was_interrupted; }

bool InterruptWatch::interrupted_with_child(int status) {
  using namespace std::chrono_literals;
  if (const int signal = status - 128; is_interruption(signal)) {
    for (auto waited = 0ms; waited < 1s && !was_interrupted; waited += 5ms) {
      std::this_thread::sleep_for(5ms);
    }
  }
  return was_interrupted;
}

}  // namespace blaswatch
