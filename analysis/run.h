#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/report.h"

namespace blaswatch {

// In a head's context, if its run has not all of its parts: "3, 5 of 8".
inline constexpr const char* kMissingShards = "missing_shards";

// A run without its results: enough to choose it by. Each part of a run that came in parts has a
// head of its own, with the run's id and the part's card and host.
struct RunHead {
  std::string id;
  Time date;
  Context context;
  size_t cases = 0;
  std::uint64_t case_set = 0;  // case_set_of() its results
  std::int64_t handle = 0;     // for whoever loads the results
};

using RunHeads = std::vector<const RunHead*>;
using Results = std::shared_ptr<const std::vector<Result>>;

// Runs to choose from, in any order. However many they are, an answer loads only a few.
struct Archive {
  RunHeads runs;
  std::function<Results(const RunHead&)> load;
};

// Equal for runs of the same cases in any order, so that one of them can stand for all. Its value
// never changes, and may be stored.
std::uint64_t case_set_of(std::span<const Result> results);

// What tells one machine from another: the card's id, or else the host's name. May be empty.
std::string_view card_of(const Context& context);

bool same_session(const Context& one, const Context& other);

// The later run; of two at one time, the one stored later.
bool is_newer(const RunHead* run, const RunHead* than);

// By GPU model; "" for runs that name none.
std::map<std::string_view, RunHeads> runs_by_gpu(const RunHeads& runs);

// The id is the report's run_id, or else `fallback_id`.
RunHead head_of(const Report& report, std::string_view fallback_id);

}  // namespace blaswatch
