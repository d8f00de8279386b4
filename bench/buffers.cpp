#include "bench/buffers.h"

#include "core/cublas_call.h"
#include "core/operation.h"

namespace blaswatch::bench {

Buffers place_buffers(const Case& call, char* memory) {
  Buffers buffers;
  const auto take = [&](std::int64_t bytes, std::int64_t offset = 0) -> void* {
    const std::int64_t start = buffers.bytes + offset;
    buffers.bytes = round_up_to_placement(start + bytes);
    return memory == nullptr ? nullptr : memory + start;
  };
  const auto matrix = [&](const Operand& shape) {
    return Matrix{shape, take(shape.bytes(), call.align % Case{}.align)};
  };
  const auto vector = [&](Type type, std::int64_t length) {
    const Operand shape{.type = type, .rows = length, .columns = 1, .ld = length};
    return Matrix{shape, take(shape.bytes())};
  };

  const Operands operands = operands_of(call);
  buffers.a = call.alias == Alias::a ? Matrix{} : matrix(operands.a);
  buffers.b = call.alias == Alias::b ? Matrix{} : matrix(operands.b);
  buffers.c = matrix(operands.c);
  take(kGuardBytes);
  if (has_bias(call.epilogue)) {
    buffers.bias = vector(bias_type(call), call.m);
  }
  if (call.scale != Scale::none) {
    buffers.a_scale = vector(Type::f32, call.scale == Scale::vector ? call.m : 1);
    buffers.b_scale = vector(Type::f32, call.scale == Scale::vector ? call.n : 1);
  }
  if (call.batching == Batching::pointers) {
    for (void*** list : {&buffers.a_list, &buffers.b_list, &buffers.c_list}) {
      *list = static_cast<void**>(take(call.batch * std::int64_t{sizeof(void*)}));
    }
  }
  if (call.alias != Alias::none) {
    (call.alias == Alias::a ? buffers.a : buffers.b) = buffers.c;
    (call.alias == Alias::a ? buffers.a_list : buffers.b_list) = buffers.c_list;
  }
  return buffers;
}

}  // namespace blaswatch::bench
