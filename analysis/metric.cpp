#include "analysis/metric.h"

#include <algorithm>
#include <string>

#include "core/error.h"
#include "core/text.h"

namespace blaswatch {

Metric parse_metric(std::string_view text) {
  std::string name = to_lower(trim(text));
  std::ranges::replace(name, '-', '_');
  for (const Metric metric : kMetrics) {
    if (name_of(metric) == name) {
      return metric;
    }
  }
  throw Error("'{}' is not a metric: choose time, host_time or first_call", text);
}

}  // namespace blaswatch
