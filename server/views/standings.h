#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "server/app.h"
#include "server/views/moves.h"

namespace blaswatch {

// The overview's verdicts. Each takes the judging of two runs, so it is remembered until that
// model's runs or the thresholds change. Safe from any thread.
class Standings {
 public:
  // It must outlive the app's serving, since it works ahead in the background.
  explicit Standings(App& app);

  Response answer(const Request& request);

 private:
  struct Remembered {
    std::mutex mutex;   // held while judging, so that two who ask at once do the work once
    std::string basis;  // changes with anything that the standing rests on
    MoveVerdict standing;
  };
  MoveVerdict standing_of(Db& db, const Move& move,
                          const std::function<MoveVerdict(const Move&)>& judge);
  // Works them out from the last to the first, so as to meet an answer half way.
  void prepare(const MovesAsked& asked, const std::stop_token& stop);
  void keep_ready(const std::stop_token& stop);

  App* app_;
  std::function<void()> work_again_;
  std::atomic<bool> is_watched_ = false;
  std::mutex mutex_;
  std::map<std::array<std::string, 4>, Remembered> known_;  // by program, model, base and release
};

}  // namespace blaswatch
