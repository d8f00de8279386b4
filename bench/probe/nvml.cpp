#include "bench/probe/nvml.h"

#include <array>
#include <utility>

#include "core/error.h"

namespace blaswatch::probe {
namespace {

// From nvml.h, which not every toolkit installation has. NVML keeps them stable.
constexpr int kSuccess = 0;
constexpr int kFunctionNotFound = 13;
constexpr int kSmClock = 1;
constexpr int kDieSensor = 0;
constexpr unsigned long long kForPower = 0x4 | 0x80;
constexpr unsigned long long kForHeat = 0x20 | 0x40;
constexpr std::array<std::pair<unsigned long long, const char*>, 7> kThrottleReasons{{
    {0x2, "clock_setting"},
    {0x4, "power_cap"},
    {0x8, "hardware_slowdown"},
    {0x10, "sync_boost"},
    {0x20, "software_thermal"},
    {0x40, "hardware_thermal"},
    {0x80, "power_brake"},
}};

struct Temperature {
  unsigned version = sizeof(Temperature) | (1U << 24U);
  int sensor = kDieSensor;
  int celsius = 0;
};

}  // namespace

template <typename... Arguments>
int Nvml::call(const char* name, Arguments... arguments) const {
  auto* const function = library_ ? library_->find<int(Arguments...)>(name) : nullptr;
  return function == nullptr ? kFunctionNotFound : function(arguments...);
}

Nvml::Nvml(const std::string& pci_bus_id) {
  try {
    library_.emplace("libnvidia-ml.so.1");
  } catch (const Error&) {
    return;  // a container may be given CUDA alone
  }
  call("nvmlInit_v2");
  call("nvmlDeviceGetHandleByPciBusId_v2", pci_bus_id.c_str(), &device_);
}

Context Nvml::context() const {
  Context context;
  std::array<char, 80> driver{};
  if (call("nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size()}) == kSuccess) {
    context[key::kDriverVersion] = driver.data();
  }
  unsigned value = 0;
  if (call("nvmlDeviceGetEnforcedPowerLimit", device_, &value) == kSuccess) {
    context["power_limit_w"] = std::to_string(value / 1000);
  }
  if (const unsigned mhz = highest_mhz(); mhz > 0) {
    context["max_sm_mhz"] = std::to_string(mhz);
  }
  unsigned pending = 0;
  if (call("nvmlDeviceGetMigMode", device_, &value, &pending) == kSuccess) {
    context["mig"] = value == 0 ? "off" : "on";
  }
  return context;
}

unsigned Nvml::highest_mhz() const {
  unsigned mhz = 0;
  return call("nvmlDeviceGetMaxClockInfo", device_, kSmClock, &mhz) == kSuccess ? mhz : 0;
}

// Older drivers have only the second name, which is deprecated.
std::optional<unsigned long long> Nvml::throttle_bits() const {
  for (const char* name :
       {"nvmlDeviceGetCurrentClocksEventReasons", "nvmlDeviceGetCurrentClocksThrottleReasons"}) {
    if (unsigned long long bits = 0; call(name, device_, &bits) == kSuccess) {
      return bits;
    }
  }
  return std::nullopt;
}

Counters Nvml::sensors() const {
  Counters counters;
  unsigned value = 0;
  if (call("nvmlDeviceGetPowerUsage", device_, &value) == kSuccess) {
    counters[counter::kPowerW] = value / 1000.0;
  }
  // Older drivers have only the second, which is deprecated.
  if (Temperature die; call("nvmlDeviceGetTemperatureV", device_, &die) == kSuccess) {
    counters[counter::kTemperatureC] = die.celsius;
  } else if (call("nvmlDeviceGetTemperature", device_, kDieSensor, &value) == kSuccess) {
    counters[counter::kTemperatureC] = value;
  }
  if (const auto bits = throttle_bits()) {
    counters[counter::kPowerThrottled] = (*bits & kForPower) == 0 ? 0 : 1;
    counters[counter::kHeatThrottled] = (*bits & kForHeat) == 0 ? 0 : 1;
  }
  return counters;
}

std::vector<std::string> Nvml::throttle_reasons() const {
  const unsigned long long bits = throttle_bits().value_or(0);
  std::vector<std::string> reasons;
  for (const auto& [bit, name] : kThrottleReasons) {
    if ((bits & bit) != 0) {
      reasons.emplace_back(name);
    }
  }
  return reasons;
}

int Nvml::processes() const {
  // Given no room for the list, NVML gives its length. Process ids would be of no use: in a
  // container they are the host's.
  unsigned count = 0;
  call("nvmlDeviceGetComputeRunningProcesses_v3", device_, &count, nullptr);
  return static_cast<int>(count);
}

}  // namespace blaswatch::probe
