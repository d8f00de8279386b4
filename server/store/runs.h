#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/shards.h"
#include "core/report.h"
#include "server/store/db.h"

// Reading runs. schema/migrations/001_runs.sql says what the words mean.
namespace blaswatch {

inline constexpr std::string_view kDefaultTrack = "main";

struct Stream {
  Id id = 0;
  std::string library;
  std::string gpu;
  std::string timer;
  std::string track;
  std::string program;  // empty but for a user's own benchmarks
};

// Those that have a run.
std::vector<Stream> streams_of(Db& db);
Stream stream_of(Db& db, Id id);

// One pushed report. Most runs have one part.
struct Part {
  Id id = 0;
  Id run = 0;
  Id stream = 0;
  Id block = 0;
  Time date;  // the run's
  bool extends_track = true;
  bool is_remeasurement = false;
  bool is_excluded = false;
  std::string blas_version;
  std::string cuda_version;
  std::string driver_version;
  std::string gpu_id;
  std::string host_name;
  int cases = 0;
  int failures = 0;
};

// Empty if there is no such run.
std::vector<Part> parts_of_run(Db& db, Id run);

// It must be there.
Part part_of(Db& db, Id id);

// Why the run is excluded, if it is.
std::optional<std::string> exclusion_of(Db& db, Id run);
// Empty for a run that does not come in shards. A piece's handle is its part's id.
std::vector<Piece> pieces_of(Db& db, Id run);

// A stretch of a stream's runs, none of them excluded. It costs what it holds, not what the stream
// holds.
struct Stretch {
  Time since = Time::min();  // inclusive, as is `until`
  Time until = Time::max();
  std::int64_t newest = -1;  // only so many runs
  bool track_only = true;    // only the runs that extend the track
};

// By their runs' dates, oldest first, and then by arrival.
std::vector<Part> parts_of_stream(Db& db, Id stream, const Stretch& stretch = {});

// The parts whose context has this value, such as a run_id or a session_id, in order of arrival.
// Not for those of is_setup_key().
std::vector<Part> parts_tagged(Db& db, std::string_view key, std::string_view value);

Context context_of_part(Db& db, Id part);
std::vector<Result> results_of_part(Db& db, Id part);
Report report_of_part(Db& db, Id part);

// What its parts' contexts agree on, and the earliest date.
Context context_of_run(Db& db, Id run);
// Its parts as one report.
Report report_of_run(Db& db, Id run);

}  // namespace blaswatch
