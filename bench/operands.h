#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bench/backend.h"

namespace blaswatch::bench {

// Where in memory a short call's operands and workspace lie moves its time by a few percent.
// So samples take turns over copies of the operands, and each copy's workspace starts this much
// further on: a page of the GPU's, and an odd part of one.
inline constexpr std::int64_t kWorkspaceStep = (4096 + 137) * kPlacementBytes;

struct Allocation {
  // For each turn, one for each of the case's streams. Ready but for their matrices' values.
  std::vector<Buffers> copies;
  char* scratch = nullptr;
};

// One copy, in memory that the caller has reserved.
Buffers place_operands(Backend& backend, const Case& call, char* memory, char* workspace);

// Takes the back end's memory for copies of a case's operands, and for the caller's own use.
Allocation allocate_operands(Backend& backend, const Case& call, int turns,
                             std::int64_t scratch_bytes = 0);

// Starts the call on each copy, in a stream of its own.
void start_on_streams(Backend& backend, const Call& start, std::span<const Buffers> copies);

void fill_with_random_values(Backend& backend, const Case& call, std::span<const Buffers> copies);

}  // namespace blaswatch::bench
