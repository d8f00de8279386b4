#include "analysis/remarks.h"

#include <ranges>

#include "analysis/report_verdict.h"
#include "analysis/summary.h"
#include "analysis/wording.h"
#include "core/case.h"
#include "core/replay.h"

namespace blaswatch {
namespace {

constexpr size_t kMostSequences = 5;

}  // namespace

void Remarks::add(const Result& result) {
  const std::string& name = result.name;
  streams_ = streams_ || (name.find("/streams:") != std::string::npos && try_parse_case(name));
  if (is_sequence(name)) {
    sequences_.push_back(&result);
  }
  in_place_ = in_place_ || is_in_place(name);
  if (!result.rounds.empty() && result.rounds.front().counters.contains("host_gaps")) {
    with_host_gaps_.emplace_back(name);
  }
}

void Remarks::append_to(std::vector<std::string>& notes) const {
  if (streams_) {
    notes.emplace_back("With streams:N, N calls run at once, and the time is their span over N.");
  }
  for (const Result* sequence : sequences_ | std::views::take(kMostSequences)) {
    if (const auto calls = centre_of_counter(*sequence, "calls")) {
      const double scale = centre_of_counter(*sequence, "scaled_down_by").value_or(1);
      notes.push_back(fmt::format(
          "The time of {} is that of its whole replay: {:.0f} calls{}.", sequence->name, *calls,
          scale > 1 ? fmt::format(", one in {:g} of the workload's", scale) : ""));
    }
  }
  if (!with_host_gaps_.empty()) {
    notes.push_back(
        fmt::format("The host's gaps are timed too, where code waits for the GPU or uses a stream "
                    "that it did not name: {}.",
                    list_some(with_host_gaps_)));
  }
  if (in_place_) {
    notes.emplace_back(kInPlaceWarning);
  }
}

}  // namespace blaswatch
