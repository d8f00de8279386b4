#include "server/views/calls.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace blaswatch {

bool holds_calls(const Archive& archive, const RunHead& run) {
  // A set's hash is of its names, so it means the same in any database and is never out of date.
  static std::mutex mutex;
  static std::unordered_map<std::uint64_t, bool> known;
  if (const std::scoped_lock lock(mutex); known.contains(run.case_set)) {
    return known.at(run.case_set);
  }
  const bool holds = std::ranges::any_of(*archive.load(run), [](const Result& result) {
    const auto call = try_parse_case(result.name);
    return call && call->alias == Alias::none;
  });
  const std::scoped_lock lock(mutex);
  return known[run.case_set] = holds;
}

Archive with_calls(Archive archive) {
  std::erase_if(archive.runs, [&](const RunHead* run) { return !holds_calls(archive, *run); });
  return archive;
}

}  // namespace blaswatch
