#include "core/operation.h"

#include <algorithm>
#include <array>
#include <utility>

namespace blaswatch {
namespace {

constexpr ModeLetter kTransA{"transa", &Case::transa, "NTC"};
constexpr ModeLetter kTransB{"transb", &Case::transb, "NTC"};
constexpr ModeLetter kTrans{"trans", &Case::transa, "NTC"};
constexpr ModeLetter kSide{"side", &Case::side, "LR"};
constexpr ModeLetter kUplo{"uplo", &Case::uplo, "LU"};
constexpr ModeLetter kDiag{"diag", &Case::diag, "NU"};

constexpr std::array kGemmMode{kTransA, kTransB};
constexpr std::array kSymmMode{kSide, kUplo};
constexpr std::array kSyrkMode{kUplo, ModeLetter{"trans", &Case::transa, "NT"}};
constexpr std::array kHerkMode{kUplo, ModeLetter{"trans", &Case::transa, "NC"}};
constexpr std::array kTrsmMode{kSide, kUplo, kTrans, kDiag};
constexpr std::array kGemvMode{kTrans};

constexpr std::string_view kSymmOptions =
    " alias align beta compute lda ldb ldc load streams workspace ";
constexpr std::string_view kSyrkOptions =
    " alias align beta compute lda ldc load streams workspace ";

// In the order of Routine.
constexpr std::array<Operation, 9> kOperations{{
    {Routine::gemm, "gemm", "sdcz", kGemmMode, "mnk",
     " alias align batch batching beta compute lda ldb ldc load streams stridea strideb stridec "
     "workspace "},
    {Routine::symm, "symm", "sdcz", kSymmMode, "mn", kSymmOptions},
    {Routine::hemm, "hemm", "cz", kSymmMode, "mn", kSymmOptions},
    {Routine::syrk, "syrk", "sdcz", kSyrkMode, "nk", kSyrkOptions},
    {Routine::herk, "herk", "cz", kHerkMode, "nk", kSyrkOptions},
    {Routine::trsm, "trsm", "sdcz", kTrsmMode, "mn",
     " align batch batching compute lda ldb load streams workspace "},
    {Routine::gemv, "gemv", "sdcz", kGemvMode, "mn",
     " alias align batch batching beta compute lda load streams stridea strideb stridec "
     "workspace "},
    {Routine::gemmex, "gemmex", "", kGemmMode, "mnk",
     " algo alias align batch batching beta compute lda ldb ldc load out streams stridea strideb "
     "stridec type workspace "},
    {Routine::matmul, "matmul", "", kGemmMode, "mnk",
     " algo alias align batch beta compute epilogue fastaccum lda ldb ldc load order out scale "
     "streams stridea strideb stridec type typeb workspace "},
}};

bool is_rank_k(const Case& call) {
  return call.routine == Routine::syrk || call.routine == Routine::herk;
}

bool has_square_a(const Case& call) {
  return call.routine == Routine::symm || call.routine == Routine::hemm ||
         call.routine == Routine::trsm;
}

}  // namespace

std::span<const Operation> operations() { return kOperations; }

const Operation& operation_of(Routine routine) {
  return kOperations.at(static_cast<size_t>(routine));
}

std::string operation_name(const Case& call) {
  const Operation& operation = operation_of(call.routine);
  std::string name(operation.name);
  if (!operation.prefixes.empty()) {
    const auto place = static_cast<size_t>(call.type) - static_cast<size_t>(Type::f32);
    name.insert(0, 1, std::string_view("sdcz").at(place));
  }
  return name;
}

Product product_of(const Case& call) {
  if (has_square_a(call)) {
    return {call.m, call.n, call.side == 'L' ? call.m : call.n};
  }
  if (is_rank_k(call)) {
    return {call.n, call.n, call.k};
  }
  if (call.routine == Routine::gemv) {
    return call.transa == 'N' ? Product{call.m, 1, call.n} : Product{call.n, 1, call.m};
  }
  return {call.m, call.n, call.k};
}

std::int64_t Operand::bytes() const {
  return rows == 0 ? 0 : ((batch - 1) * stride + (columns - 1) * ld + rows) * bytes_of(type);
}

Operands operands_of(const Case& call) {
  const auto stored = [&](Type type, std::int64_t rows, std::int64_t columns, char trans,
                          std::int64_t ld, std::int64_t stride) {
    if ((trans != 'N') != (call.order == Order::row)) {
      std::swap(rows, columns);
    }
    return Operand{type, rows, columns, ld, stride, call.batch};
  };
  const auto [rows, columns, depth] = product_of(call);
  Operands operands{
      .a = stored(call.type, rows, depth, call.transa, call.lda, call.stridea),
      .b = stored(call.typeb, depth, columns, call.transb, call.ldb, call.strideb),
      .c = stored(call.out, rows, columns, 'N', call.ldc, call.stridec),
  };
  if (has_square_a(call)) {
    operands.a.rows = operands.a.columns = depth;
    operands.b.rows = rows;
    operands.b.columns = columns;
  }
  if (call.routine == Routine::trsm) {
    operands.c = operands.b;
  }
  if (call.routine == Routine::trsm || is_rank_k(call)) {
    operands.b = {.type = call.typeb};
  }
  return operands;
}

bool needs_64_bits(const Case& call) {
  return std::max({call.m, call.n, call.k, call.lda, call.ldb, call.ldc, call.batch}) > INT32_MAX;
}

double flops_of(const Case& call) {
  const Product product = product_of(call);
  const auto rows = static_cast<double>(product.rows);
  const auto columns = static_cast<double>(product.columns);
  double outputs = rows * columns;
  if (is_rank_k(call)) {
    outputs = rows * (rows + 1) / 2;
  } else if (call.routine == Routine::trsm) {
    outputs /= 2;
  }
  return (is_complex(call.type) ? 8 : 2) * outputs * static_cast<double>(product.depth) *
         static_cast<double>(call.batch);
}

double bytes_moved_by(const Case& call) {
  const auto size = [](const Operand& operand) {
    return static_cast<double>(operand.rows * operand.columns * bytes_of(operand.type)) *
           static_cast<double>(operand.stride == 0 ? 1 : operand.batch);
  };
  const auto [a, b, c] = operands_of(call);
  const bool reads_c = call.beta != 0 || call.routine == Routine::trsm;
  return size(a) / (has_square_a(call) ? 2 : 1) + size(b) +
         size(c) * (reads_c ? 2 : 1) / (is_rank_k(call) ? 2 : 1);
}

}  // namespace blaswatch
