// For probe.h.
#pragma once

#include <cstddef>

struct CUstream_st;  // NOLINT(readability-identifier-naming): what a cudaStream_t points to

// The library's whole interface. It is C, so that any compiler and standard library will do.
extern "C" {
// `text` is null where the answer is a number.
using BlaswatchTake = void (*)(void* answers, const char* name, const char* text, double number);
using BlaswatchWork = bool (*)(void* work);  // false if it failed

void blaswatch_describe(bool times_gpu, BlaswatchTake take, void* answers);
void blaswatch_time_gpu(BlaswatchWork call, void* work, CUstream_st* const* streams,
                        std::size_t stream_count, BlaswatchTake take, void* answers);
}
