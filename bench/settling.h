#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/report.h"

namespace blaswatch::bench {

// What is read of a device while it is under load, and whether that has stopped changing.
class Settling {
 public:
  // A GPU reports its power as the mean over this long.
  static constexpr double kWindowSeconds = 1;

  // `seconds` since the load began. `state` holds those counters that the device tells.
  void add(double seconds, double time_us, Counters state);

  // Whether time, clock and power are in the last window as in the one before it.
  [[nodiscard]] bool has_settled() const;
  // Of the last window. There must be a reading.
  [[nodiscard]] Round round() const;

 private:
  struct Reading {
    double seconds = 0;
    Counters values;
  };
  using Window = std::map<std::string, std::vector<double>, std::less<>>;

  [[nodiscard]] Window window(int before_last) const;

  std::vector<Reading> readings_;
};

}  // namespace blaswatch::bench
