#include "bench/operands.h"

namespace blaswatch::bench {
namespace {

void list_matrices(Backend& backend, const Matrix& matrix, void** list) {
  if (list != nullptr) {
    backend.run(ListMatrices{.first = static_cast<char*>(matrix.data),
                             .step_bytes = matrix.shape.stride * bytes_of(matrix.shape.type),
                             .batch = matrix.shape.batch,
                             .list = list});
  }
}

}  // namespace

Buffers place_operands(Backend& backend, const Case& call, char* memory, char* workspace) {
  Buffers buffers = place_buffers(call, memory);
  buffers.workspace = workspace;
  list_matrices(backend, buffers.a, buffers.a_list);
  list_matrices(backend, buffers.b, buffers.b_list);
  list_matrices(backend, buffers.c, buffers.c_list);
  return buffers;
}

Allocation allocate_operands(Backend& backend, const Case& call, int turns,
                             std::int64_t scratch_bytes) {
  const std::int64_t each = place_buffers(call, nullptr).bytes;
  const std::int64_t workspace_bytes =
      round_up_to_placement(call.workspace) + (turns - 1) * kWorkspaceStep;
  char* const workspaces =
      backend.reserve(call.streams * (workspace_bytes + turns * each) + scratch_bytes);
  char* next = workspaces + call.streams * workspace_bytes;
  Allocation allocation;
  for (int turn = 0; turn < turns; ++turn) {
    for (int stream = 0; stream < call.streams; ++stream, next += each) {
      allocation.copies.push_back(place_operands(
          backend, call, next, workspaces + stream * workspace_bytes + turn * kWorkspaceStep));
    }
  }
  allocation.scratch = next;
  return allocation;
}

void start_on_streams(Backend& backend, const Call& start, std::span<const Buffers> copies) {
  backend.spread(static_cast<int>(copies.size()), [&](int stream) { start(copies[stream]); });
}

void fill_with_random_values(Backend& backend, const Case& call, std::span<const Buffers> copies) {
  const Buffers& buffers = copies.front();
  const bool solves = call.routine == Routine::trsm;
  std::uint64_t seed = 0;
  for (const Matrix* matrix :
       {&buffers.a, &buffers.b, &buffers.c, &buffers.bias, &buffers.a_scale, &buffers.b_scale}) {
    const bool is_read = matrix != &buffers.c || call.beta != 0 || solves;
    if (is_read) {
      backend.run(FillRandom{.matrix = *matrix,
                             .copies = std::ssize(copies),
                             .copy_bytes = buffers.bytes,
                             .seed = ++seed,
                             .near_identity = solves && matrix == &buffers.a});
    }
  }
}

}  // namespace blaswatch::bench
