#include "core/case_rules.h"

#include <algorithm>
#include <bit>

#include "core/error.h"
#include "core/operation.h"

namespace blaswatch {
namespace {

// Far past any memory, and small enough for sums of sizes, on all streams, to fit in 64 bits.
constexpr double kMostBytes = 0x1p56;

void require_layout(const Operand& operand, char letter) {
  if (operand.rows == 0) {
    return;
  }
  if (operand.ld < operand.rows) {
    throw Error("ld{} must be at least {}", letter, operand.rows);
  }
  const double matrix = static_cast<double>(operand.ld) * static_cast<double>(operand.columns);
  const double step = std::max(matrix, static_cast<double>(operand.stride));
  if (step * static_cast<double>(operand.batch) * bytes_of(operand.type) > kMostBytes) {
    throw Error("no memory holds its operands: use smaller sizes");
  }
  const bool shared = operand.stride == 0;
  const bool in_turn = operand.stride >= (operand.columns - 1) * operand.ld + operand.rows;
  // As the heads of attention lie: side by side within the leading dimension.
  const bool interleaved =
      operand.stride >= operand.rows &&
      (operand.columns == 1 || (operand.batch - 1) * operand.stride + operand.rows <= operand.ld);
  if (operand.batch > 1 && !shared && !in_turn && !interleaved) {
    throw Error("its matrices overlap: make stride{} at least {}", letter,
                operand.ld * operand.columns);
  }
}

void require_types(const Case& call) {
  if (call.type == Type::i32 || call.typeb == Type::i32) {
    throw Error("i32 is only an output type: use type:i8");
  }
  if (is_complex(call.typeb) != is_complex(call.type) ||
      is_complex(call.out) != is_complex(call.type)) {
    throw Error("its types must be all real or all complex");
  }
  if (call.routine != Routine::matmul && (is_fp8(call.type) || is_fp8(call.out))) {
    throw Error("only cuBLASLt has fp8: use matmul");
  }
  if (!is_fp8(call.type) && (call.scale != Scale::none || call.fastaccum)) {
    throw Error("scale and fastaccum go with type:e4m3 or type:e5m2");
  }
  if (is_fp8(call.out) && call.beta != 0) {
    throw Error("an fp8 output cannot be added to: leave beta out");
  }
  const bool single = call.type == Type::f32 || call.type == Type::c32;
  if (call.compute == Compute::tf32 && !single) {
    throw Error("compute:tf32 goes with f32 or c32");
  }
  const bool classic = !operation_of(call.routine).prefixes.empty();
  if (classic && call.compute != Compute::tf32 &&
      call.compute != (single ? Compute::f32 : Compute::f64)) {
    throw Error("only gemmex and matmul take that compute type");
  }
  if (call.compute == Compute::i32 && call.out == Type::i32 &&
      call.beta != static_cast<int>(std::clamp(call.beta, -1e9, 1e9))) {
    throw Error("with integers, beta is a whole number");
  }
}

// As cuBLAS's manual demands of batched gemm.
void require_aligned_pointers(const Case& call) {
  std::int64_t bytes = call.k % 2 == 0 ? 4 : 1;
  bytes = call.k % 8 == 0 ? 16 : bytes;
  const auto [a, b, c] = operands_of(call);
  for (const Operand& operand : {a, b, c}) {
    if (call.align < bytes || operand.stride * bytes_of(operand.type) % bytes != 0) {
      throw Error(
          "with this k, its pointers must be aligned to {} bytes: mend align or the strides",
          bytes);
    }
  }
}

// In place means element on element.
void require_room_in_place(const Case& call) {
  const auto [a, b, c] = operands_of(call);
  const Operand& input = call.alias == Alias::a ? a : b;
  const char letter = call.alias == Alias::a ? 'a' : 'b';
  if (input.rows == 0) {
    throw Error("it has no B: use alias:a");
  }
  if (input.rows != c.rows || input.columns != c.columns) {
    throw Error("with alias:{} the output ({}x{}) replaces that input ({}x{}): give them one shape",
                letter, c.rows, c.columns, input.rows, input.columns);
  }
  if (input.type != c.type || input.ld != c.ld || input.stride != c.stride) {
    throw Error(
        "with alias:{0} the output lies as that input does: make out, ldc and stridec "
        "agree with its type, ld{0} and stride{0}",
        letter);
  }
  if (call.load == Load::sustained) {
    throw Error("in place, repeated calls feed on their own output: leave alias or load out");
  }
}

}  // namespace

void require_well_formed(const Case& call) {
  require_types(call);
  const auto [a, b, c] = operands_of(call);
  require_layout(a, 'a');
  require_layout(b, 'b');
  require_layout(c, call.routine == Routine::trsm ? 'b' : 'c');
  const int element = std::max({bytes_of(call.type), bytes_of(call.typeb), bytes_of(call.out)});
  if (!std::has_single_bit(static_cast<std::uint64_t>(call.align)) || call.align < element ||
      call.align > Case{}.align) {
    throw Error("align is a power of two from {} to {} bytes", element, Case{}.align);
  }
  if (call.batching == Batching::pointers && call.k > 0) {
    require_aligned_pointers(call);
  }
  if (call.routine == Routine::trsm && call.batch > 1 && call.batching != Batching::pointers) {
    throw Error("trsm has no strided batch: add batching:pointers");
  }
  if (call.alias != Alias::none) {
    require_room_in_place(call);
  }
  if (call.streams > kMostStreams) {
    throw Error("streams is at most {}", kMostStreams);
  }
}

}  // namespace blaswatch
