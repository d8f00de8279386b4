#include <algorithm>
#include <set>

#include "server/views/calls.h"
#include "server/views/size_pattern.h"
#include "server/views/slices.h"
#include "server/views/view.h"

namespace blaswatch {

void view_sweeps(const View& view, JsonWriter& field) {
  const Archive archive = with_calls(view.archive());
  std::set<std::uint64_t> case_sets;
  std::set<std::string> names;
  for (const Slice& slice :
       slices_of(archive, view.request.find("gpu"), view.request.find("release"))) {
    for (const RunHead* run : slice.runs) {
      if (case_sets.insert(run->case_set).second) {
        const Results results = archive.load(*run);
        std::ranges::transform(*results, std::inserter(names, names.end()), &Result::name);
      }
    }
  }
  const auto patterns = find_patterns({names.begin(), names.end()});
  field("sweeps", json_objects(patterns, [&](const FoundPattern& found) {
          field("pattern", found.text);
          field("axes", found.axes);
          field("cases", found.cases);
        }));
}

}  // namespace blaswatch
