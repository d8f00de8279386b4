#pragma once

// Values of the context's `timer` that more than one program writes.
namespace blaswatch::timer {

inline constexpr const char* kCuptiSpan = "cupti-span";
// Whatever each benchmark of a user's program has chosen: real time, or its own manual time.
inline constexpr const char* kGoogleBenchmark = "google-benchmark";

}  // namespace blaswatch::timer
