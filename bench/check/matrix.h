#pragma once

#include <cstdint>

#include "core/element_type.h"
#include "core/operation.h"

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
// Operands are made and checked by the same code on a GPU and on a CPU.
#define BLASWATCH_ANYWHERE __host__ __device__
#else
#define BLASWATCH_ANYWHERE
#endif

namespace blaswatch::bench {

struct Number {
  double re = 0;
  double im = 0;

  [[nodiscard]] BLASWATCH_ANYWHERE Number conjugate() const { return {re, -im}; }
  BLASWATCH_ANYWHERE Number operator+(Number other) const { return {re + other.re, im + other.im}; }
  BLASWATCH_ANYWHERE Number operator*(double factor) const { return {re * factor, im * factor}; }
  BLASWATCH_ANYWHERE Number operator*(Number other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
};

struct Position {
  std::int64_t batch = 0;
  std::int64_t row = 0;
  std::int64_t column = 0;

  [[nodiscard]] BLASWATCH_ANYWHERE Position transposed() const { return {batch, column, row}; }
};

// An operand at an address. Its elements are numbered without the padding between them.
struct Matrix {
  Operand shape;
  void* data = nullptr;

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t size() const {
    return shape.rows * shape.columns * (shape.stride == 0 ? 1 : shape.batch);
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Position position(std::int64_t index) const {
    const std::int64_t column = index / shape.rows;
    return {column / shape.columns, index % shape.rows, column % shape.columns};
  }

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t offset(Position at) const {
    return at.batch * shape.stride + at.column * shape.ld + at.row;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number load(Position at) const {
    Number value;
    visit(at, [&](auto* element, bool complex) {
      value = {widen(element[0]), complex ? widen(element[1]) : 0};
    });
    return value;
  }

  BLASWATCH_ANYWHERE void store(Position at, Number value) const {
    visit(at, [&](auto* element, bool complex) {
      narrow(value.re, element[0]);
      if (complex) {
        narrow(value.im, element[1]);
      }
    });
  }

 private:
  template <typename Element>
  BLASWATCH_ANYWHERE static double widen(Element element) {
    return static_cast<double>(element);
  }

  template <typename Element>
  BLASWATCH_ANYWHERE static void narrow(double value, Element& element) {
    element = static_cast<Element>(value);
  }

  template <typename Use>
  BLASWATCH_ANYWHERE void visit(Position at, const Use& use) const {
    const std::int64_t offset = this->offset(at);
    // clang-format off
    switch (shape.type) {
      case Type::f32: return use(static_cast<float*>(data) + offset, false);
      case Type::f64: return use(static_cast<double*>(data) + offset, false);
      case Type::c32: return use(static_cast<float*>(data) + 2 * offset, true);
      case Type::c64: return use(static_cast<double*>(data) + 2 * offset, true);
      case Type::i8: return use(static_cast<std::int8_t*>(data) + offset, false);
      case Type::i32: return use(static_cast<std::int32_t*>(data) + offset, false);
#ifdef __CUDA_ARCH__
      case Type::f16: return use(static_cast<__half*>(data) + offset, false);
      case Type::bf16: return use(static_cast<__nv_bfloat16*>(data) + offset, false);
      case Type::e4m3: return use(static_cast<__nv_fp8_e4m3*>(data) + offset, false);
      case Type::e5m2: return use(static_cast<__nv_fp8_e5m2*>(data) + offset, false);
#else
      default: return;  // no CPU BLAS takes the others
#endif
    }
    // clang-format on
  }
};

// Seeded random bits, the same wherever they are drawn. This is SplitMix64's finalizer.
BLASWATCH_ANYWHERE inline std::uint64_t random_bits(std::uint64_t seed, std::int64_t index) {
  std::uint64_t bits = seed + static_cast<std::uint64_t>(index + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

}  // namespace blaswatch::bench
