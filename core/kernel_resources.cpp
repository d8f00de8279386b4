#include "core/kernel_resources.h"

#include <fmt/format.h>

#include <algorithm>

namespace blaswatch {
namespace {

constexpr std::string_view kRegisters = "registers_";
constexpr std::string_view kOccupancy = "occupancy_";
constexpr size_t kMostKernels = 64;  // their counters must fit in a round

size_t first_like(std::span<const Launch> launches, size_t place) {
  const Launch& wanted = launches[place];
  const auto first = std::ranges::find_if(launches, [&](const Launch& launch) {
    return launch.name == wanted.name && launch.block == wanted.block &&
           launch.shared_bytes == wanted.shared_bytes;
  });
  return first - launches.begin();
}

std::string numbered(std::string_view prefix, size_t place) {
  return fmt::format("{}{}", prefix, place + 1);
}

}  // namespace

Counters resource_counters(std::span<const Launch> launches,
                           std::span<const KernelResources> resources) {
  Counters counters;
  for (size_t place = 0; place < launches.size() && counters.size() < 2 * kMostKernels; ++place) {
    if (launches[place].is_kernel() && first_like(launches, place) == place) {
      counters[numbered(kRegisters, place)] = resources[place].registers;
      counters[numbered(kOccupancy, place)] = resources[place].occupancy;
    }
  }
  return counters;
}

bool is_resource_counter(std::string_view name) {
  return name.starts_with(kRegisters) || name.starts_with(kOccupancy);
}

std::optional<KernelResources> resources_of(const Result& result, std::span<const Launch> launches,
                                            size_t place) {
  if (result.rounds.empty()) {
    return std::nullopt;
  }
  const Counters& counters = result.rounds.front().counters;
  const size_t first = first_like(launches, place);
  const auto registers = counters.find(numbered(kRegisters, first));
  const auto occupancy = counters.find(numbered(kOccupancy, first));
  if (registers == counters.end() || occupancy == counters.end()) {
    return std::nullopt;
  }
  // Anyone may write a report.
  const bool is_plausible = registers->second >= 0 && registers->second < 1e6 &&
                            occupancy->second >= 0 && occupancy->second <= 1;
  return is_plausible ? std::optional(
                            KernelResources{static_cast<int>(registers->second), occupancy->second})
                      : std::nullopt;
}

}  // namespace blaswatch
