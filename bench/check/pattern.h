#pragma once

#include <cstdint>

#include "bench/check/matrix.h"

namespace blaswatch::bench {

// Operands of small integers whose result is known exactly, and cheaply.
//
// Each row of the left factor is one of a few class rows times a random sign, and likewise each
// column of the right factor. So every element of the product is an entry of a small table of
// class products, times two signs. All terms of one sum have the same sign, so that a dropped or
// doubled term cannot cancel. Where the types cannot hold so large a sum, one factor is sparse,
// and further passes move its non-zeros until every k has had its turn.
struct Pattern {
  enum class Form : std::uint8_t { general, symmetric_left, symmetric_right, rank_k, triangular };

  Form form = Form::general;
  bool complex = false;
  bool hermitian = false;
  int largest = 2;  // of the integers drawn
  std::int64_t depth = 0;

  // How far a batch moves the numbering of rows and columns; 0 where one matrix is shared.
  std::int64_t rows_a_batch = 0;
  std::int64_t columns_a_batch = 0;
  std::int64_t row_classes = 1;
  std::int64_t column_classes = 1;
  // One in so many elements along k is not zero.
  std::int64_t left_period = 1;
  std::int64_t right_period = 1;
  std::int64_t pass = 0;
  std::int64_t stream = 0;  // each has other numbers, so that results which mix are wrong

  // Of the triangular matrix, after its transposition.
  bool on_left = true;
  bool lower = true;
  bool unit_diagonal = false;

  enum Seed : std::uint8_t { kLeft, kRight, kAddend, kSign, kRowUnit, kColumnUnit, kBias, kScale };

  [[nodiscard]] BLASWATCH_ANYWHERE Number draw(Seed seed, std::int64_t i, std::int64_t j) const {
    const std::uint64_t bits = random_bits(random_bits(seed + (stream << 8U), i), j);
    const std::uint64_t mask = largest - 1;
    return {static_cast<double>(1 + (bits & mask)),
            complex ? static_cast<double>(1 + ((bits >> 1U) & mask)) : 0};
  }

  BLASWATCH_ANYWHERE static double sign(std::int64_t i) {
    return (random_bits(kSign, i) & 1U) == 0 ? 1 : -1;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t row_number(Position at) const {
    return at.batch * rows_a_batch + at.row;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t column_number(Position at) const {
    return at.batch * columns_a_batch + at.column;
  }

  // The first k at which a class is not zero.
  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t first_left_k(std::int64_t row_class) const {
    return (row_class + pass * row_classes) % left_period;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE std::int64_t first_right_k(std::int64_t column_class) const {
    return (column_class + pass * column_classes) % right_period;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number symmetric(std::int64_t i, std::int64_t j) const {
    const Number value = i < j ? draw(kLeft, i, j) : draw(kLeft, j, i);
    if (!hermitian || i < j) {
      return value;
    }
    return i == j ? Number{value.re, 0} : value.conjugate();
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number class_row(std::int64_t row_class, std::int64_t k) const {
    if (form == Form::symmetric_left) {
      return symmetric(row_class, k % row_classes);
    }
    return k % left_period == first_left_k(row_class) ? draw(kLeft, row_class, k) : Number{};
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number class_column(std::int64_t k, std::int64_t column) const {
    if (form == Form::symmetric_right) {
      return symmetric(k % column_classes, column);
    }
    if (form == Form::rank_k) {
      return hermitian ? class_row(column, k).conjugate() : class_row(column, k);
    }
    return k % right_period == first_right_k(column) ? draw(kRight, column, k) : Number{};
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number left(Position at) const {
    const std::int64_t row = row_number(at);
    return class_row(row % row_classes, at.column) * (sign(row) * sign(at.column));
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number right(Position at) const {
    const std::int64_t column = column_number(at);
    return class_column(at.row, column % column_classes) * (sign(at.row) * sign(column));
  }

  // What the output holds before the call.
  [[nodiscard]] BLASWATCH_ANYWHERE Number addend(Position at) const {
    const Number value = draw(kAddend, at.row + (at.batch << 32U), at.column) * sign(at.row);
    return {value.re, at.row == at.column ? 0 : value.im};  // as herk takes its diagonal to be
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number bias(std::int64_t row) const {
    return draw(kBias, row, 0) * sign(~row);
  }

  [[nodiscard]] BLASWATCH_ANYWHERE double scale(Seed side, std::int64_t index) const {
    return index == 0 ? largest : draw(kScale, side, index).re;
  }

  // The triangle is full of ones, with each row and each column turned by a unit: 1, -1, i or -i.
  // Its inverse, and that of any diagonal block, has two diagonals of units, so solving is exact.
  [[nodiscard]] BLASWATCH_ANYWHERE Number unit(Seed seed, std::int64_t index) const {
    const std::uint64_t bits = random_bits(unit_diagonal ? kRowUnit : seed, index);
    const double one = (bits & 1U) == 0 ? 1 : -1;
    const Number value = complex && (bits & 2U) != 0 ? Number{0, one} : Number{one, 0};
    return unit_diagonal && seed == kColumnUnit ? value.conjugate() : value;
  }

  [[nodiscard]] BLASWATCH_ANYWHERE Number triangle(Position at) const {
    return unit(kRowUnit, at.batch * depth + at.row) *
           unit(kColumnUnit, at.batch * depth + at.column);
  }

  // Of the triangular system whose right-hand side is the addend.
  [[nodiscard]] BLASWATCH_ANYWHERE Number solution(Position at) const {
    Position before = at;
    std::int64_t& along = on_left ? before.row : before.column;
    const std::int64_t first = at.batch * depth;
    const Seed outer = on_left ? kRowUnit : kColumnUnit;
    const Number inner = unit(on_left ? kColumnUnit : kRowUnit, first + along).conjugate();
    Number sum = addend(at) * unit(outer, first + along).conjugate();
    along += lower == on_left ? -1 : 1;
    if (along >= 0 && along < depth) {
      sum = sum + addend(before) * unit(outer, first + along).conjugate() * -1.0;
    }
    return sum * inner;
  }
};

}  // namespace blaswatch::bench
