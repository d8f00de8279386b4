#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "core/launch.h"
#include "core/report.h"

// A label has no room for these, so they are the counters `registers_N` and `occupancy_N` of a
// result's first round. N is a launch's place in the label, from 1; a kernel launched again with
// the same block and shared memory is not listed again.
namespace blaswatch {

struct KernelResources {
  int registers = 0;     // of each thread
  double occupancy = 0;  // the share of a multiprocessor's warps that its blocks can fill, to 1

  bool operator==(const KernelResources&) const = default;
};

// `resources` has an entry for each launch.
Counters resource_counters(std::span<const Launch> launches,
                           std::span<const KernelResources> resources);
bool is_resource_counter(std::string_view name);

// Of launches[place], where `launches` are those of the result's label.
std::optional<KernelResources> resources_of(const Result& result, std::span<const Launch> launches,
                                            size_t place);

}  // namespace blaswatch
