#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/metric.h"
#include "core/report.h"

namespace blaswatch {

enum class Cause : std::uint8_t { kernel, launch, build, clock, driver, gpu, machine, unknown };

constexpr std::string_view name_of(Cause cause) {
  constexpr std::array<std::string_view, 8> kNames{"kernel", "launch", "build",   "clock",
                                                   "driver", "gpu",    "machine", "unknown"};
  return kNames.at(static_cast<size_t>(cause));
}

struct Explanation {
  Cause cause = Cause::unknown;
  std::string detail;  // one line
  std::string group;   // the same for cases that are one problem, from one night to the next too
};

// Why a case's time or result differs between two runs, given that it does. If its time moved
// only as much as that of the cases whose kernels stayed, a new kernel on another machine is no
// cause.
Explanation explain(const Context& base_context, const Result& base, const Context& next_context,
                    const Result& next, bool moved_with_the_rest = false,
                    Metric metric = Metric::time);

// Something that differs between two runs, and may bear on their times.
struct ContextChange {
  std::string key;
  std::string base;
  std::string next;

  bool operator==(const ContextChange&) const = default;
};

// Of the library, driver, GPU, card, host and the machine's settings.
std::vector<ContextChange> context_changes(const Context& base, const Context& next);

// Whether the library or the driver changed.
bool software_differs(const Context& base, const Context& next);
// Whether it did along with the card, within one GPU model.
bool card_confounds(const Context& base, const Context& next);
// Whether it did along with the host.
bool host_confounds(const Context& base, const Context& next);

// A sentence that warns of a change of card, driver or settings. Empty if there is no need.
std::string describe_machine_change(const Context& base, const Context& next);

// What the circumstances of one run should warn a reader of, a sentence each.
std::vector<std::string> warnings_of(const Context& context);

}  // namespace blaswatch
