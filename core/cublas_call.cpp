#include "core/cublas_call.h"

#include <algorithm>
#include <cctype>

#include "core/operation.h"

namespace blaswatch {

std::string cublas_function_of(const Case& call) {
  const bool ex = call.routine == Routine::gemmex;
  std::string name = ex ? "gemm" : operation_name(call);
  name[0] = static_cast<char>(std::toupper(name[0]));
  if (call.batch > 1) {
    name += call.batching == Batching::pointers ? "Batched" : "StridedBatched";
  }
  if (ex || call.batch == 1) {
    name += ex ? "Ex" : "_v2";
  }
  return "cublas" + name + (needs_64_bits(call) ? "_64" : "");
}

Type scalar_type(const Case& call) {
  switch (call.compute) {
    case Compute::f16:
      return Type::f16;
    case Compute::i32:
      return call.out == Type::i32 ? Type::i32 : Type::f32;
    case Compute::f64:
      return is_complex(call.type) ? Type::c64 : Type::f64;
    default:
      return is_complex(call.type) ? Type::c32 : Type::f32;
  }
}

Type bias_type(const Case& call) {
  if (is_fp8(call.type) && call.out != Type::f16) {
    return Type::bf16;
  }
  return call.out == Type::i8 ? Type::f32 : call.out;
}

std::int64_t memory_of(const Case& call) {
  const auto [a, b, c] = operands_of(call);
  const std::int64_t output = call.alias == Alias::none ? c.bytes() : 0;
  return (a.bytes() + b.bytes() + output + call.workspace) * call.streams;
}

// Split-K may add up in the output's type, and tensor cores keep fewer bits than the compute type
// promises: about 14 for fp8.
std::int64_t largest_safe_sum(const Case& call) {
  std::int64_t accumulator = std::int64_t{1} << 22;
  if (call.compute == Compute::f16 || is_fp8(call.type)) {
    accumulator = largest_exact_integer(Type::f16);
  } else if (call.compute == Compute::f64) {
    accumulator = std::int64_t{1} << 50;
  }
  return std::min(accumulator, largest_exact_integer(call.out));
}

}  // namespace blaswatch
