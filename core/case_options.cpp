#include "core/case_options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "core/byte_size.h"
#include "core/error.h"
#include "core/operation.h"
#include "core/text.h"

namespace blaswatch {
namespace {

// Each in the order of its enumeration.
using Word = std::string_view;
constexpr std::array<Word, 5> kComputes{"f16", "f32", "f64", "i32", "tf32"};
constexpr std::array<Word, 2> kBatchings{"strided", "pointers"};
constexpr std::array<Word, 2> kOrders{"col", "row"};
constexpr std::array<Word, 6> kEpilogues{"none", "bias", "relu", "relu_bias", "gelu", "gelu_bias"};
constexpr std::array<Word, 3> kScales{"none", "tensor", "vector"};
constexpr std::array<Word, 3> kAliases{"none", "a", "b"};
constexpr std::array<Word, 2> kLoads{"rested", "sustained"};
constexpr std::array<Word, 2> kFlags{"0", "1"};

template <auto Field>
void reset_field(Case& call) {
  call.*Field = Case{}.*Field;
}

template <auto Field>
std::string write_number(const Case& call) {
  return fmt::to_string(call.*Field);
}

template <auto Field, const auto& Words>
constexpr CaseOption choice(std::string_view name, void (*reset)(Case&) = reset_field<Field>) {
  const auto read = [](Case& call, std::string_view value) {
    const auto* const word = std::ranges::find(Words, value);
    if (word == Words.end()) {
      throw Error("one of {}", fmt::join(Words, ", "));
    }
    call.*Field = static_cast<std::remove_cvref_t<decltype(call.*Field)>>(word - Words.begin());
  };
  const auto write = [](const Case& call) {
    return std::string(Words.at(static_cast<size_t>(call.*Field)));
  };
  return {name, read, write, reset};
}

template <auto Field, std::int64_t Least>
constexpr CaseOption count(std::string_view name, void (*reset)(Case&) = reset_field<Field>) {
  const auto read = [](Case& call, std::string_view value) {
    call.*Field = to_number<std::int64_t>(value).value_or(-1);
    if (call.*Field < Least) {
      throw Error("a whole number from {}", Least);
    }
  };
  return {name, read, write_number<Field>, reset};
}

void read_beta(Case& call, std::string_view value) {
  const auto beta = to_number<double>(value);
  if (!beta || !std::isfinite(*beta)) {
    throw Error("a number");
  }
  call.beta = *beta + 0.0;  // -0 becomes 0
}

void read_workspace(Case& call, std::string_view value) { call.workspace = parse_bytes(value); }

void reset_out(Case& call) {
  call.out = call.type;
  if (call.type == Type::i8) {
    call.out = Type::i32;
  } else if (is_fp8(call.type)) {
    call.out = Type::bf16;
  }
}

void reset_compute(Case& call) {
  call.compute = Compute::f32;
  if (call.type == Type::i8) {
    call.compute = Compute::i32;
  } else if (call.type == Type::f64 || call.type == Type::c64) {
    call.compute = Compute::f64;
  }
}

// trsm's B is the operand written, but BLAS calls its leading dimension ldb.
template <Operand Operands::* Which>
Operand named_operand(const Case& call) {
  const Operands operands = operands_of(call);
  return call.routine == Routine::trsm && Which == &Operands::b ? operands.c : operands.*Which;
}

template <auto Field, Operand Operands::* Which>
void pack_columns(Case& call) {
  call.*Field = named_operand<Which>(call).rows;
}

template <auto Field, Operand Operands::* Which>
void pack_batch(Case& call) {
  const Operand operand = named_operand<Which>(call);
  if (__builtin_mul_overflow(operand.ld, operand.columns, &(call.*Field)) ||
      call.*Field > INT64_MAX / 2) {
    call.*Field = INT64_MAX;  // too large, as the case's check will say
  } else if (call.batching == Batching::pointers) {
    // cuBLAS cannot see these pointers, and takes them to be aligned to 16 bytes.
    const std::int64_t elements = 16 / bytes_of(operand.type);
    call.*Field += (elements - (call.*Field % elements)) % elements;
  }
}

constexpr std::array kOptions{
    choice<&Case::type, kTypeNames>("type", [](Case&) {}),
    choice<&Case::typeb, kTypeNames>("typeb", [](Case& call) { call.typeb = call.type; }),
    choice<&Case::out, kTypeNames>("out", reset_out),
    choice<&Case::compute, kComputes>("compute", reset_compute),
    choice<&Case::scale, kScales>("scale"),
    choice<&Case::fastaccum, kFlags>("fastaccum"),
    choice<&Case::order, kOrders>("order"),
    choice<&Case::epilogue, kEpilogues>("epilogue"),
    count<&Case::lda, 1>("lda", pack_columns<&Case::lda, &Operands::a>),
    count<&Case::ldb, 1>("ldb", pack_columns<&Case::ldb, &Operands::b>),
    count<&Case::ldc, 1>("ldc", pack_columns<&Case::ldc, &Operands::c>),
    count<&Case::batch, 1>("batch"),
    choice<&Case::batching, kBatchings>("batching"),
    count<&Case::stridea, 0>("stridea", pack_batch<&Case::stridea, &Operands::a>),
    count<&Case::strideb, 0>("strideb", pack_batch<&Case::strideb, &Operands::b>),
    count<&Case::stridec, 1>("stridec", pack_batch<&Case::stridec, &Operands::c>),
    count<&Case::align, 1>("align"),
    count<&Case::algo, 0>("algo"),
    choice<&Case::alias, kAliases>("alias"),
    count<&Case::streams, 1>("streams"),
    choice<&Case::load, kLoads>("load"),
    CaseOption{"beta", read_beta, write_number<&Case::beta>, reset_field<&Case::beta>},
    CaseOption{"workspace", read_workspace, write_number<&Case::workspace>,
               reset_field<&Case::workspace>},
};

}  // namespace

std::span<const CaseOption> case_options() { return kOptions; }

}  // namespace blaswatch
