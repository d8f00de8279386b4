#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/probe/shared_library.h"
#include "core/report.h"

namespace blaswatch::probe {

// What the driver's management library says of one GPU. It only reads. What a card or a container
// will not tell is left out.
class Nvml {
 public:
  explicit Nvml(const std::string& pci_bus_id);

  // The driver's version, the power limit, the highest clock and MIG.
  [[nodiscard]] Context context() const;
  // Of the SM clock, or 0.
  [[nodiscard]] unsigned highest_mhz() const;
  // Why the clock is held down now.
  [[nodiscard]] std::vector<std::string> throttle_reasons() const;
  // Power, temperature, and as 0 or 1 whether either holds the clock down now.
  [[nodiscard]] Counters sensors() const;
  [[nodiscard]] int processes() const;

 private:
  template <typename... Arguments>
  int call(const char* name, Arguments... arguments) const;
  [[nodiscard]] std::optional<unsigned long long> throttle_bits() const;

  std::optional<SharedLibrary> library_;
  void* device_ = nullptr;
};

}  // namespace blaswatch::probe
