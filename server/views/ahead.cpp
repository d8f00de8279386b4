#include "server/views/ahead.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/alerts/courier.h"

namespace blaswatch {
namespace {

// So that an import of many runs causes the work once.
constexpr std::chrono::seconds kPause{1};

void await_paused_writes(Doorbell& doorbell, const std::stop_token& stop) {
  const auto has_rung = [&] { return std::exchange(doorbell.is_ringing, false); };
  std::unique_lock lock(doorbell.mutex);
  for (bool writing = doorbell.rung.wait(lock, stop, has_rung); writing;) {
    writing = doorbell.rung.wait_for(lock, stop, kPause, has_rung);
  }
}

void attempt(const Preparation& work, const std::stop_token& stop) {
  try {
    work(stop);
  } catch (const std::exception& problem) {
    spdlog::warn("Could not prepare an answer: {}", problem.what());
  }
}

}  // namespace

std::jthread in_background(Preparation work) {
  return std::jthread(std::bind_front(attempt, std::move(work)));
}

std::function<void()> work_ahead(App& app, Preparation work) {
  const auto doorbell = std::make_shared<Doorbell>();
  auto ring = [doorbell] { doorbell->ring(); };
  app.store.after_write(ring);
  const auto keep_up = [doorbell, work = std::move(work)](const std::stop_token& stop) {
    for (; !stop.stop_requested(); await_paused_writes(*doorbell, stop)) {
      attempt(work, stop);
    }
  };
  app.services.emplace_back([keep_up] { return std::make_shared<std::jthread>(keep_up); });
  return ring;
}

}  // namespace blaswatch
