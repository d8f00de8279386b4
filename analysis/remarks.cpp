#include "analysis/remarks.h"

#include "analysis/report_verdict.h"
#include "analysis/wording.h"
#include "core/case.h"

namespace blaswatch {

void Remarks::add(const Result& result) {
  const std::string& name = result.name;
  streams_ = streams_ || (name.find("/streams:") != std::string::npos && try_parse_case(name));
  sequences_ = sequences_ || name.starts_with("sequence/");
  in_place_ = in_place_ || is_in_place(name);
  if (!result.rounds.empty() && result.rounds.front().counters.contains("host_gaps")) {
    with_host_gaps_.emplace_back(name);
  }
}

void Remarks::append_to(std::vector<std::string>& notes) const {
  if (streams_) {
    notes.emplace_back("With streams:N, N calls run at once, and the time is their span over N.");
  }
  if (sequences_) {
    notes.emplace_back("A sequence's time is that of the whole replay.");
  }
  if (!with_host_gaps_.empty()) {
    notes.push_back(fmt::format("The code waits for the GPU, so the host's gaps are timed too: {}.",
                                list_some(with_host_gaps_)));
  }
  if (in_place_) {
    notes.emplace_back(kInPlaceWarning);
  }
}

}  // namespace blaswatch
