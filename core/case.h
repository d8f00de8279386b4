#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/element_type.h"

namespace blaswatch {

enum class Routine : std::uint8_t { gemm, symm, hemm, syrk, herk, trsm, gemv, gemmex, matmul };
enum class Compute : std::uint8_t { f16, f32, f64, i32, tf32 };
enum class Batching : std::uint8_t { strided, pointers };
enum class Order : std::uint8_t { col, row };
enum class Epilogue : std::uint8_t { none, bias, relu, relu_bias, gelu, gelu_bias };
enum class Scale : std::uint8_t { none, tensor, vector };
enum class Alias : std::uint8_t { none, a, b };
enum class Load : std::uint8_t { rested, sustained };

// One BLAS call. Its name, OP/MODE/SIZES[/option:value]..., is its identity everywhere, so the
// defaults here never change. parse_case() fills in every field.
struct Case {
  Routine routine = Routine::gemm;

  // The mode, in BLAS's letters. syrk, herk, trsm and gemv keep their `trans` in transa.
  char transa = 'N';
  char transb = 'N';
  char side = 'L';
  char uplo = 'L';
  char diag = 'N';

  // As in the BLAS call; 0 where the routine has no such size.
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;

  Type type = Type::f32;
  Type typeb = Type::f32;
  Type out = Type::f32;
  Compute compute = Compute::f32;
  Scale scale = Scale::none;
  bool fastaccum = false;

  // In elements, of the operands of core/operation.h.
  std::int64_t lda = 0;
  std::int64_t ldb = 0;
  std::int64_t ldc = 0;
  std::int64_t batch = 1;
  Batching batching = Batching::strided;
  std::int64_t stridea = 0;
  std::int64_t strideb = 0;
  std::int64_t stridec = 0;
  std::int64_t align = 256;  // bytes; the operands' addresses are no better aligned
  Order order = Order::col;

  double beta = 0;
  Epilogue epilogue = Epilogue::none;
  std::int64_t workspace = std::int64_t{32} << 20;  // bytes
  std::int64_t algo = -1;                           // -1 is the library's own choice

  Alias alias = Alias::none;  // the input whose memory C takes, which BLAS does not allow
  std::int64_t streams = 1;   // each makes the call, on operands of its own
  Load load = Load::rested;

  bool operator==(const Case&) const = default;
};

// Takes any letter case and option order. Throws an Error that says what is wrong with the name.
Case parse_case(std::string_view name);
// Empty for a name that is no case, as in other people's reports.
std::optional<Case> try_parse_case(std::string_view name);

// The canonical name: options sorted, defaults left out.
std::string name_of(const Case& call);
// The canonical name of a case, and any other name as it is.
std::string canonical_name(std::string_view name);

}  // namespace blaswatch
