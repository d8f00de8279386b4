#include "bench/naive.h"

#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "bench/timing.h"
#include "core/operation.h"

namespace blaswatch::bench {
namespace {

using Factor = NaiveProduct::Factor;

// One thread adds up so many terms in about ten milliseconds.
constexpr std::int64_t kMostDepth = 32768;

bool has_naive_kernel(const Case& call) {
  const bool is_half = call.type == Type::f16 || call.type == Type::bf16;
  const bool has_types = call.type <= Type::c64 && call.typeb == call.type &&
                         (call.out == call.type || (is_half && call.out == Type::f32));
  return has_types && call.routine != Routine::trsm && call.epilogue == Epilogue::none &&
         call.alias == Alias::none && call.streams == 1 && call.load == Load::rested;
}

// `by_rows`: whether k runs along the stored matrix's rows, from column to column.
Factor factor_of(const Matrix& matrix, bool by_rows, bool conjugated = false) {
  return {.data = matrix.data,
          .step = by_rows ? 1 : matrix.shape.ld,
          .k_step = by_rows ? matrix.shape.ld : 1,
          .batch_step = matrix.shape.stride,
          .conjugated = conjugated};
}

NaiveProduct naive_product(const Case& call, const Buffers& buffers) {
  const bool by_row = call.order == Order::row;
  NaiveProduct product{
      .type = call.type,
      .left = factor_of(buffers.a, (call.transa == 'N') != by_row, call.transa == 'C'),
      .right = factor_of(buffers.b, (call.transb != 'N') != by_row, call.transb == 'C'),
      .depth = product_of(call).depth,
      .output = buffers.c,
      .beta = call.beta};
  if (call.routine == Routine::syrk || call.routine == Routine::herk) {
    product.right = product.left;
    product.right.conjugated = call.routine == Routine::herk && !product.left.conjugated;
    product.uplo = call.uplo;
  } else if (call.routine == Routine::symm || call.routine == Routine::hemm) {
    const bool on_left = call.side == 'L';
    Factor square = factor_of(buffers.a, on_left);
    square.triangle = (call.uplo == 'L') == on_left ? 1 : -1;
    square.hermitian = call.routine == Routine::hemm;
    product.left = on_left ? square : factor_of(buffers.b, true);
    product.right = on_left ? product.right : square;
  }
  if (by_row) {  // the output lies transposed
    std::swap(product.left, product.right);
  }
  return product;
}

}  // namespace

std::optional<double> time_naive_kernel(Backend& backend, const Case& call) {
  if (!has_naive_kernel(call) || flops_of(call) > backend.most_naive_flops() ||
      product_of(call).depth > kMostDepth) {
    return std::nullopt;
  }
  return time_rival(backend, call, [&backend](const Case& made) {
    return [&backend, made](const Buffers& buffers) { backend.run(naive_product(made, buffers)); };
  });
}

std::optional<double> time_rival(Backend& backend, const Case& call, const Prepare& prepare) {
  std::optional<Failure> failure;
  try {
    failure = check_result(backend, call, prepare);
    if (!failure) {
      return time_now(backend, prepare_samples(backend, call, prepare(call))).round.time_us;
    }
  } catch (const CaseFailure& problem) {
    failure = problem.failure();
    if (failure->kind == Failure::Kind::crashed) {
      throw CaseFailure(failure->kind, "in blaswatch's own plain kernel: " + failure->detail);
    }
  }
  fmt::println(stderr,
               "blaswatch: {} gets no naive_us, as blaswatch's own plain kernel failed ({})",
               name_of(call), failure->message());
  return std::nullopt;
}

}  // namespace blaswatch::bench
