#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blaswatch {

// The context keys that blaswatch gives a meaning. A report need have none of them.
namespace key {
inline constexpr const char* kFormat = "blaswatch_format";
inline constexpr const char* kDate = "date";
inline constexpr const char* kBlasLibrary = "blas_library";  // cublas, openblas, ...
inline constexpr const char* kBlasVersion = "blas_version";
inline constexpr const char* kBlasPath = "blas_path";
inline constexpr const char* kCudaVersion = "cuda_version";
inline constexpr const char* kDriverVersion = "driver_version";
inline constexpr const char* kGpu = "gpu";       // the model; a CPU's for the CPU back end
inline constexpr const char* kGpuId = "gpu_id";  // the card
inline constexpr const char* kHostName = "host_name";
inline constexpr const char* kTimer = "timer";
inline constexpr const char* kRunId = "run_id";          // shared by the parts of a run
inline constexpr const char* kSessionId = "session_id";  // shared by runs measured side by side
// A library's place in its session, from "0". Only the first extends its track.
inline constexpr const char* kSessionIndex = "session_index";
inline constexpr const char* kTrack = "track";
inline constexpr const char* kProgram = "program";  // whose benchmarks these are, if a user's own
inline constexpr const char* kShard = "shard";      // "2/8": which part of a run this is
// The run_id of the run whose suspect cases this one measured again on fresh rounds.
inline constexpr const char* kRemeasures = "remeasures";
inline constexpr const char* kInterrupted = "interrupted";  // "true" after Ctrl-C
// How many shared the GPU, if any did.
inline constexpr const char* kOtherGpuProcesses = "other_gpu_processes";
}  // namespace key

// The NVIDIA libraries that are measured: their blas_library, and how their files and conda
// packages are named after "lib".
inline constexpr const char* kCublas = "cublas";
inline constexpr const char* kCudss = "cudss";

// The counters that blaswatch gives a meaning.
namespace counter {
inline constexpr const char* kGflops = "GFLOPS";
inline constexpr const char* kSmMhz = "sm_mhz";
// From loading the library to the first result, in a process that has made no other call.
inline constexpr const char* kFirstCallUs = "first_call_us";
inline constexpr const char* kNaiveUs = "naive_us";  // a plain kernel's time for the same call
// Of a case under sustained load. The first two are of the same call before the load began.
inline constexpr const char* kRestedUs = "rested_us";
inline constexpr const char* kRestedSmMhz = "rested_sm_mhz";
inline constexpr const char* kPowerW = "power_w";
inline constexpr const char* kTemperatureC = "temperature_c";
inline constexpr const char* kPowerThrottled = "power_throttled";  // a share of the time, to 1
inline constexpr const char* kHeatThrottled = "heat_throttled";    // likewise
inline constexpr const char* kSettledAfterS = "settled_after_s";   // absent if it did not settle
// Stands in for cpu_time where Google Benchmark itself writes the report.
inline constexpr const char* kHostUs = "host_us";
}  // namespace counter

// Where, when and with what a report was measured, and the user's tags.
using Context = std::map<std::string, std::string, std::less<>>;
using Counters = std::map<std::string, double, std::less<>>;
using Time = std::chrono::sys_seconds;

// The value under `name`, or "".
std::string_view value_of(const Context& context, std::string_view name);

// One independent look at a case, from a process of its own.
struct Round {
  double time_us = 0;  // the median of its samples
  double host_us = 0;
  std::int64_t samples = 1;
  Counters counters;

  bool operator==(const Round&) const = default;
};

// Stands in for the rounds of a file that holds aggregates alone.
struct Spread {
  double stddev_us = 0;
  int repetitions = 0;  // 0 where the file does not say

  bool operator==(const Spread&) const = default;
};

struct Failure {
  enum class Kind : std::uint8_t { wrong, crashed, timeout, unsupported, out_of_memory, error };
  Kind kind = Kind::error;
  std::string detail;

  // From an error_message. One without a known prefix is of kind `error`.
  static Failure parse(std::string_view message);
  [[nodiscard]] std::string_view kind_name() const;
  [[nodiscard]] std::string message() const;  // "wrong: C(0,0) is 11520, not 11528"
  bool operator==(const Failure&) const = default;
};

// All that a report says of one case. It has rounds, a failure, or both: a wrong result is timed.
struct Result {
  std::string name;  // canonical where it is a case of ours, else as written
  std::vector<Round> rounds;
  std::optional<Spread> spread;  // if set, `rounds` holds one round: the aggregates' centre
  std::string label;             // for our cases, the launches: see core/launch.h
  std::optional<Failure> failure;

  bool operator==(const Result&) const = default;
};

struct Report {
  Context context;
  std::vector<Result> results;  // one for each name, in the file's order

  bool operator==(const Report&) const = default;
};

}  // namespace blaswatch
