#include "diagnose/repro_source.h"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "core/cublas_call.h"
#include "core/embedded_file.h"
#include "core/operation.h"
#include "diagnose/call_source.h"

namespace blaswatch {

std::span<const EmbeddedFile> repro_templates();

namespace {

char aliased_operand(const Case& call) { return call.alias == Alias::a ? 'a' : 'b'; }

std::string declare_operands(const Case& call) {
  std::string source;
  const auto [a, b, c] = operands_of(call);
  for (const auto& [name, operand] : {std::pair('a', a), {'b', b}, {'c', c}}) {
    source += fmt::format("Matrices<{}> {}({}, {}, {}, {}, {});\n", cpp_type(operand.type), name,
                          operand.rows, operand.columns, operand.ld, operand.stride,
                          call.align % Case{}.align);
    if (name == 'c' && call.alias != Alias::none) {
      source +=
          fmt::format("c.gpu = {0}.gpu;  // in place\nc.list = {0}.list;\n", aliased_operand(call));
    }
    const bool listed = call.batching == Batching::pointers;
    if (operand.rows > 0) {
      source += fmt::format("auto {}{} = {}.{};\n", static_cast<char>(name - 'a' + 'A'),
                            listed ? "_list" : "", name, listed ? "list" : "gpu");
    }
  }
  const auto ones = [&](std::string_view name, Type type, std::int64_t length) {
    source += fmt::format(
        "Matrices<{1}> {0}_ones({2}, 1, {2}, 0);\n{0}_ones.fill([](long, long) {{ return 1; }});\n"
        "auto {0} = {0}_ones.gpu;\n",
        name, cpp_type(type), length);
  };
  if (has_bias(call.epilogue)) {
    ones("bias", bias_type(call), call.m);
  }
  if (call.scale != Scale::none) {
    ones("a_scale", Type::f32, call.m);
    ones("b_scale", Type::f32, call.n);
  }
  return source;
}

// An expression for the element (row, column) of op(matrix).
std::string element(const Case& call, std::string_view matrix, char trans, char row, char column) {
  if ((trans != 'N') != (call.order == Order::row)) {
    std::swap(row, column);
  }
  const std::string stored = fmt::format("{}(batch, {}, {})", matrix, row, column);
  return trans == 'C' ? fmt::format("conj({})", stored) : stored;
}

// Of the square A of symm, hemm and trsm, which lies in one triangle.
std::string square_element(const Case& call, char row, char column) {
  const bool lower = (call.uplo == 'L') == (call.transa == 'N');
  const std::string outside =
      call.routine == Routine::trsm
          ? "0"
          : element(call, "a", call.routine == Routine::hemm ? 'C' : 'T', row, column);
  return fmt::format("({} {} {} ? {} : {})", row, lower ? ">=" : "<=", column,
                     element(call, "a", call.transa, row, column), outside);
}

std::string term_of(const Case& call) {
  const auto square_by = [&](std::string_view other) {
    return call.side == 'L'
               ? square_element(call, 'i', 'k') + " * " + element(call, other, 'N', 'k', 'j')
               : element(call, other, 'N', 'i', 'k') + " * " + square_element(call, 'k', 'j');
  };
  const std::string left = element(call, "a", call.transa, 'i', 'k');
  const std::string mirrored = element(call, "a", call.transa, 'j', 'k');
  switch (call.routine) {
    case Routine::symm:
    case Routine::hemm:
      return square_by("b");
    case Routine::trsm:
      return square_by("c");
    case Routine::syrk:
      return left + " * " + mirrored;
    case Routine::herk:
      return left + " * conj(" + mirrored + ")";
    default:
      return left + " * " + element(call, "b", call.transb, 'k', 'j');
  }
}

bool has_gelu(const Case& call) {
  return call.epilogue == Epilogue::gelu || call.epilogue == Epilogue::gelu_bias;
}

std::string compare_element(const Case& call) {
  std::string source;
  if (call.routine == Routine::syrk || call.routine == Routine::herk) {
    source += fmt::format("if (i {} j) continue;\n", call.uplo == 'L' ? '<' : '>');
  }
  source +=
      fmt::format("Number sum = 0;\nfor (long k = 0; k < kDepth; ++k) sum += {};\n", term_of(call));
  const std::string before = element(call, "before", 'N', 'i', 'j');
  if (call.routine == Routine::trsm) {
    return source +
           "// The solution times A gives the right-hand side back.\nNumber found = sum, expected "
           "= " +
           before + ";\n";
  }
  source +=
      fmt::format("Number found = {}, expected = sum{}{};\n", element(call, "c", 'N', 'i', 'j'),
                  call.beta == 0 ? "" : fmt::format(" + double({}) * {}", call.beta, before),
                  has_bias(call.epilogue) ? " + 1.0" : "");
  if (has_gelu(call)) {  // no sum is negative, so ReLU changes none
    source += "expected *= 0.5 * (1 + erf(expected.real() / sqrt(2.0)));\n";
  }
  return source;
}

// What C holds beforehand: with beta 0 it must not matter, and with most others a sum is inexact.
std::string addend_of(const Case& call) {
  if (call.beta == 0 && call.out != Type::i8 && call.out != Type::i32) {
    return "[](long, long) { return NAN; }";
  }
  return call.beta == 1 || call.beta == 2 ? "small" : "[](long, long) { return 0; }";
}

}  // namespace

std::string repro_source(const Case& call) {
  const auto [rows, columns, depth] = product_of(call);
  const std::int64_t largest = largest_safe_sum(call) >= largest_exact_integer(Type::bf16) ? 2 : 1;
  const std::int64_t terms =
      (largest_safe_sum(call) - 3) / (largest * largest * (is_complex(call.type) ? 4 : 1));
  const bool solves = call.routine == Routine::trsm;
  const std::vector<std::pair<std::string_view, std::string>> fields{
      {"@CASE@", name_of(call)},
      {"@COMPILE@", kReproCommand},
      {"@BATCH@", std::to_string(call.batch)},
      {"@ROWS@", std::to_string(rows)},
      {"@COLUMNS@", std::to_string(columns)},
      {"@DEPTH@", std::to_string(depth)},
      {"@WORKSPACE@", std::to_string(call.workspace)},
      {"@OPERANDS@", indented(declare_operands(call), 2)},
      {"@CALL@", indented(call_source(call), 4)},
      {"@PERIOD@", std::to_string((depth + terms - 1) / terms)},
      {"@LARGEST@", std::to_string(largest)},
      {"@A_VALUE@", solves ? "small" : "varied"},  // a triangle of ones has an exact inverse
      {"@FILL_C@", call.alias == Alias::none
                       ? fmt::format("c.fill({});", solves ? "varied" : addend_of(call))
                       : fmt::format("c.host = {}.host;", aliased_operand(call))},
      {"@COMPARE@", indented(compare_element(call), 6)},
      {"@TOLERANCE@",
       has_gelu(call) ? fmt::format("0.02 + abs(expected) / {}.0",
                                    std::min<std::int64_t>(128, largest_exact_integer(call.out)))
                      : "0"},
  };
  std::string source(repro_templates().front().content);
  for (const auto& [field, value] : fields) {
    source.replace(source.find(field), field.size(), value);
  }
  return source;
}

}  // namespace blaswatch
