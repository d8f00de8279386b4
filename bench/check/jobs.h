#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <variant>

#include "bench/check/naive_product.h"
#include "bench/check/pattern.h"

// Loops over operands. A back end calls a job with every index below its size(), in any order.
namespace blaswatch::bench {

// Operands for timing. Zeros or small integers would draw less power, and so run faster.
struct FillRandom {
  Matrix matrix;
  std::int64_t copies = 1;
  std::int64_t copy_bytes = 0;  // from one to the next
  std::uint64_t seed = 0;
  bool near_identity = false;  // so that solving with it again and again stays finite

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return matrix.size(); }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const Position at = matrix.position(index);
    const auto uniform = [&](std::int64_t part) {  // from -1 to 1
      return static_cast<double>(static_cast<std::int64_t>(random_bits(seed, part))) * 0x1p-63;
    };
    Number value{uniform(2 * index), uniform(2 * index + 1)};
    if (matrix.shape.type == Type::i8 || matrix.shape.type == Type::i32) {
      value = value * 127;
    } else if (near_identity) {
      value = value * (0.1 / static_cast<double>(matrix.shape.rows));
      value.re += at.row == at.column ? 1 : 0;
    }
    for (std::int64_t copy = 0; copy < copies; ++copy) {
      Matrix{matrix.shape, static_cast<char*>(matrix.data) + (copy * copy_bytes)}.store(at, value);
    }
  }
};

inline constexpr double kUnreferenced = 7;

// Whether BLAS refers to a stored element, given `uplo`, or 0 for a full matrix.
BLASWATCH_ANYWHERE inline bool is_referenced(Position at, char uplo) {
  return uplo == 0 || at.row == at.column || (at.row > at.column) == (uplo == 'L');
}

struct FillExact {
  enum class Role : std::uint8_t {
    left,
    right,
    triangle,
    addend,
    poison,
    bias,
    left_scale,
    right_scale
  };

  Matrix matrix;
  Pattern pattern;
  Role role = Role::left;
  bool transposed = false;
  bool conjugated = false;
  char uplo = 0;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return matrix.size(); }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const Position stored = matrix.position(index);
    matrix.store(stored, stored_at(stored));
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number stored_at(Position stored) const {
    const bool implied =
        role == Role::triangle && pattern.unit_diagonal && stored.row == stored.column;
    Number value{kUnreferenced, 0};  // shows in the result if the library reads what it must not
    if (is_referenced(stored, uplo) && !implied) {
      value = value_at(transposed ? stored.transposed() : stored);
    }
    return conjugated ? value.conjugate() : value;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number value_at(Position at) const {
    // clang-format off
    switch (role) {
      case Role::left: return pattern.left(at);
      case Role::right: return pattern.right(at);
      case Role::triangle: return pattern.triangle(at);
      case Role::addend: return pattern.addend(at);
      case Role::poison: return {NAN, NAN};
      case Role::bias: return pattern.bias(at.row);
      case Role::left_scale: return {pattern.scale(Pattern::kLeft, at.row), 0};
      case Role::right_scale: return {pattern.scale(Pattern::kRight, at.row), 0};
    }
    // clang-format on
    return {};
  }
};

// Adds up the table of class products, which starts as zeros. Sums of integers are exact in any
// order.
struct SumClasses {
  static constexpr std::int64_t kTermsAnIndex = 128;

  Pattern pattern;
  Number* table = nullptr;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t entries() const {
    return pattern.row_classes * pattern.column_classes;
  }
  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t step() const {
    return pattern.left_period * pattern.right_period;  // one of them is 1
  }
  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const {
    return entries() * (pattern.depth / (step() * kTermsAnIndex) + 1);
  }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const std::int64_t entry = index % entries();
    const std::int64_t row = entry % pattern.row_classes;
    const std::int64_t column = entry / pattern.row_classes;
    std::int64_t k = index / entries() * kTermsAnIndex * step() + pattern.first_left_k(row) +
                     pattern.first_right_k(column);
    Number sum;
    for (int term = 0; term < kTermsAnIndex && k < pattern.depth; ++term, k += step()) {
      sum = sum + pattern.class_row(row, k) * pattern.class_column(k, column);
    }
#ifdef __CUDA_ARCH__
    atomicAdd(&table[entry].re, sum.re);
    atomicAdd(&table[entry].im, sum.im);
#else
    table[entry] = table[entry] + sum;
#endif
  }
};

// Starts as zeros.
struct Mismatches {
  unsigned long long count = 0;
  // One of them.
  Position at;
  Number found;
  Number expected;
  // The rows and columns that hold them. The first are kept inverted, so that each is a maximum.
  unsigned long long not_first_row = 0;
  unsigned long long last_row = 0;
  unsigned long long not_first_column = 0;
  unsigned long long last_column = 0;
  unsigned long long strays = 0;  // elements written outside the output
};

// Gives the count before.
BLASWATCH_ANYWHERE inline unsigned long long count_one(unsigned long long& count) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&count, 1);
#else
  return count++;
#endif
}

BLASWATCH_ANYWHERE inline void raise_to(unsigned long long& most, unsigned long long value) {
#ifdef __CUDA_ARCH__
  if (value > most) {  // seldom, and far cheaper to ask
    atomicMax(&most, value);
  }
#else
  most = std::max(most, value);
#endif
}

// Compares every element of the output with what it must be.
struct Verify {
  FillExact before;  // what was last put in the output's memory
  const Number* table = nullptr;
  Mismatches* mismatches = nullptr;
  bool transposed = false;
  char uplo = 0;
  double beta = 0;
  Scale scale = Scale::none;
  Epilogue epilogue = Epilogue::none;
  double gelu_tolerance = 0;  // relative to GELU's argument

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return before.matrix.size(); }

  // Before any activation.
  [[nodiscard]] BLASWATCH_ANYWHERE Number exact(Position stored) const {
    const Pattern& pattern = before.pattern;
    const Position at = transposed ? stored.transposed() : stored;
    if (pattern.form == Pattern::Form::triangular) {
      return pattern.solution(at);
    }
    if (!is_referenced(at, uplo)) {
      return before.stored_at(stored);
    }
    const std::int64_t row = pattern.row_number(at);
    const std::int64_t column = pattern.column_number(at);
    double factor = Pattern::sign(row) * Pattern::sign(column);
    if (scale != Scale::none) {
      factor *= pattern.scale(Pattern::kLeft, scale == Scale::vector ? at.row : 0) *
                pattern.scale(Pattern::kRight, scale == Scale::vector ? at.column : 0);
    }
    const Number product =
        table[column % pattern.column_classes * pattern.row_classes + row % pattern.row_classes];
    Number sum = product * factor + (beta == 0 ? Number{} : before.stored_at(stored) * beta);
    if (pattern.hermitian && uplo != 0 && at.row == at.column) {
      sum.im = 0;  // herk takes its diagonal to be real
    }
    return has_bias(epilogue) ? sum + pattern.bias(at.row) : sum;
  }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const Position stored = before.matrix.position(index);
    const Position at = transposed ? stored.transposed() : stored;
    Number expected = exact(stored);
    const double x = expected.re;
    double tolerance = 0;
    if (epilogue == Epilogue::relu || epilogue == Epilogue::relu_bias) {
      expected.re = x > 0 ? x : 0;
    } else if (epilogue == Epilogue::gelu || epilogue == Epilogue::gelu_bias) {
      // The tanh form, which cuBLASLt documents.
      expected.re = 0.5 * x * (1 + tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)));
      tolerance = 0.02 + fabs(x) * gelu_tolerance;
    }
    const Number found = before.matrix.load(stored);
    if (fabs(found.re - expected.re) <= tolerance && found.im == expected.im) {
      return;
    }
    if (count_one(mismatches->count) == 0) {
      mismatches->at = at;
      mismatches->found = found;
      mismatches->expected = expected;
    }
    raise_to(mismatches->not_first_row, ~at.row);
    raise_to(mismatches->last_row, at.row);
    raise_to(mismatches->not_first_column, ~at.column);
    raise_to(mismatches->last_column, at.column);
  }
};

// Finds writes between the output's columns and matrices, and just past its end.
struct VerifyPadding {
  static constexpr unsigned char kByte = 0x5a;  // which they hold beforehand

  Matrix output;
  int element_bytes = 0;
  std::int64_t first = 0;  // elements from the output's start
  std::int64_t end = 0;
  Mismatches* mismatches = nullptr;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return end - first; }

  [[nodiscard]] BLASWATCH_ANYWHERE bool is_output(std::int64_t offset) const {
    const Operand& shape = output.shape;
    if (shape.stride < shape.ld && shape.columns > 1) {  // the batch lies within each column
      const std::int64_t within = offset % shape.ld;
      return offset / shape.ld < shape.columns && within / shape.stride < shape.batch &&
             within % shape.stride < shape.rows;
    }
    const std::int64_t within = offset % shape.stride;
    return offset / shape.stride < shape.batch && within / shape.ld < shape.columns &&
           within % shape.ld < shape.rows;
  }

  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    const auto* bytes =
        static_cast<unsigned char*>(output.data) + ((first + index) * element_bytes);
    if (!is_output(first + index) && (bytes[0] != kByte || bytes[element_bytes - 1] != kByte)) {
      count_one(mismatches->strays);
    }
  }
};

// The array of addresses that a batch of pointers takes.
struct ListMatrices {
  char* first = nullptr;
  std::int64_t step_bytes = 0;
  std::int64_t batch = 0;
  void** list = nullptr;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const { return batch; }
  BLASWATCH_ANYWHERE void operator()(std::int64_t index) const {
    list[index] = first + index * step_bytes;
  }
};

using Job = std::variant<FillRandom, FillExact, SumClasses, Verify, VerifyPadding, ListMatrices,
                         NaiveProduct>;

}  // namespace blaswatch::bench
