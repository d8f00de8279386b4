#include "bench/check/plan.h"

#include <algorithm>

#include "core/cublas_call.h"
#include "core/operation.h"
#include "core/rounding.h"

namespace blaswatch::bench {
namespace {

// Primes, so that no tile size lines up with the classes.
constexpr std::int64_t kRowClasses = 31;
constexpr std::int64_t kColumnClasses = 29;
// Over all passes, whose cost grows with the square of k.
constexpr std::int64_t kMostElementsFilled = std::int64_t{1} << 32;

Pattern::Form form_of(const Case& call) {
  switch (call.routine) {
    case Routine::symm:
    case Routine::hemm:
      return call.side == 'L' ? Pattern::Form::symmetric_left : Pattern::Form::symmetric_right;
    case Routine::syrk:
    case Routine::herk:
      return Pattern::Form::rank_k;
    case Routine::trsm:
      return Pattern::Form::triangular;
    default:
      return Pattern::Form::general;
  }
}

std::int64_t most_terms(const Case& call, std::int64_t largest) {
  std::int64_t term = largest * largest;
  term *= is_complex(call.type) ? 4 : 1;  // the 3M method multiplies sums of two parts
  term *= call.scale == Scale::none ? 1 : largest * largest;
  return (largest_safe_sum(call) - 2 * largest) / term;  // room for the addend and the bias
}

}  // namespace

Pattern plan_pattern(const Case& call) {
  const auto [rows, columns, depth] = product_of(call);
  Pattern pattern{
      .form = form_of(call),
      .complex = is_complex(call.type),
      .hermitian = call.routine == Routine::hemm || call.routine == Routine::herk,
      .largest = largest_safe_sum(call) >= largest_exact_integer(Type::bf16) ? 2 : 1,
      .depth = depth,
      .rows_a_batch = call.stridea == 0 ? 0 : rows,
      .columns_a_batch = call.strideb == 0 ? 0 : columns,
      .on_left = call.side == 'L',
      .lower = (call.uplo == 'L') == (call.transa == 'N'),
      .unit_diagonal = call.diag == 'U',
  };
  const std::int64_t all_rows = rows + (call.batch - 1) * pattern.rows_a_batch;
  const std::int64_t all_columns = columns + (call.batch - 1) * pattern.columns_a_batch;
  const bool rank_k = pattern.form == Pattern::Form::rank_k;
  // A square operand is never deep enough to need zeros: 2^18 terms are safe in single precision.
  if (pattern.form == Pattern::Form::general || rank_k) {
    (all_rows >= all_columns ? pattern.left_period : pattern.right_period) =
        divide_up(depth, most_terms(call, pattern.largest));
  }
  pattern.row_classes = std::min(all_rows, std::max(kRowClasses, pattern.left_period | 1));
  pattern.column_classes =
      rank_k ? pattern.row_classes
             : std::min(all_columns, std::max(kColumnClasses, pattern.right_period | 1));
  return pattern;
}

std::int64_t passes_of(const Pattern& pattern) {
  const std::int64_t wanted = std::max(divide_up(pattern.left_period, pattern.row_classes),
                                       divide_up(pattern.right_period, pattern.column_classes));
  const std::int64_t filled = pattern.depth * (pattern.row_classes + pattern.column_classes);
  return std::clamp<std::int64_t>(kMostElementsFilled / filled, 1, wanted);
}

}  // namespace blaswatch::bench
