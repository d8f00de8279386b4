#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/buffers.h"
#include "bench/check/jobs.h"
#include "bench/probe/start.h"
#include "core/case.h"
#include "core/report.h"

namespace blaswatch::bench {

// Ends one case. After a `crashed` one, the process can measure no more.
class CaseFailure : public std::runtime_error {
 public:
  CaseFailure(Failure::Kind kind, const std::string& detail)
      : std::runtime_error(detail), kind_(kind) {}
  [[nodiscard]] Failure failure() const { return {.kind = kind_, .detail = what()}; }

 private:
  Failure::Kind kind_;
};

// Starts one case's call on the operands given.
using Call = std::function<void(const Buffers&)>;
// Starts what is to be timed, and is told its number.
using Sample = std::function<void(int)>;

struct Timing {
  Round round;
  std::string label;
};

struct DeviceState {
  std::vector<std::string> throttle_reasons;
  int processes = 0;
  double clock_wait_s = 0;  // since the last rest
};

// One loaded library on one device. Work may be queued: only read(), finish() and timing wait.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual Context context() const = 0;
  // How many this process could have been given.
  [[nodiscard]] virtual int devices() const = 0;
  [[nodiscard]] virtual int workers_at_once() const = 0;
  // Of which that many idle workers hold up to half. 0 where they hold nothing to speak of.
  [[nodiscard]] virtual std::int64_t free_bytes() const = 0;

  // What one more launch adds to a call in this process.
  virtual double launch_us() = 0;
  // What it took to load the library and to create its handles.
  [[nodiscard]] virtual double startup_us() const = 0;
  // Past this, a plain kernel would take too long.
  [[nodiscard]] virtual double most_naive_flops() const = 0;

  virtual Call prepare(const Case& call) = 0;
  // The calls that work(0), work(1) ... start run side by side: after what was queued before, and
  // before what is queued next.
  virtual void spread(int streams, const std::function<void(int)>& work) = 0;
  // The device's memory, aligned to kPlacementBytes. It stands until the next reserve() or rest().
  virtual char* reserve(std::int64_t bytes) = 0;
  virtual void run(const Job& job) = 0;
  virtual void set_bytes(void* memory, int value, std::int64_t bytes) = 0;
  virtual void read(void* into, const void* memory, std::int64_t bytes) = 0;
  virtual void finish() = 0;

  // How many copies of operands of this size time() should take turns over.
  [[nodiscard]] virtual int copies_to_time(std::int64_t bytes) const = 0;
  // Takes one round's samples.
  virtual void time(const Sample& sample) = 0;
  // For each time() since the last call; nothing for a round that is void.
  virtual std::vector<std::optional<Timing>> take_timings() = 0;
  // One reading of work that has run before. Not while there are timings to take.
  virtual std::optional<Timing> look(probe::Start start, const Sample& sample) = 0;
  // From this SM clock on, the device counts as rested. 0 if it has none to wait for.
  [[nodiscard]] virtual double least_rested_mhz() const = 0;
  // Power, temperature and throttling at this moment, as far as the device tells them.
  [[nodiscard]] virtual Counters sense() const = 0;

  // Gives memory back while other workers take their turns.
  virtual DeviceState rest() = 0;
};

}  // namespace blaswatch::bench
