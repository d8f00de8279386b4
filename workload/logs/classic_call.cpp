#include "workload/logs/classic_call.h"

#include <fmt/format.h>

#include <array>

#include "core/operation.h"
#include "core/text.h"
#include "workload/overlap.h"

namespace blaswatch {
namespace {

using Word = std::string_view;

constexpr std::int64_t kDefaultTensorOp = 99;  // CUBLAS_GEMM_DEFAULT_TENSOR_OP

// What a function's name tells.
struct Function {
  Case call;
  bool batched = false;
  bool typed = false;  // its types are among its arguments
};

bool strip_suffix(Word& name, Word suffix) {
  const bool has = name.ends_with(suffix);
  name.remove_suffix(has ? suffix.size() : 0);
  return has;
}

std::optional<Function> function_named(Word name) {
  name.remove_prefix(std::min(name.size(), Word("cublas").size()));
  strip_suffix(name, "_64");
  strip_suffix(name, "_v2");
  Function function{.typed = strip_suffix(name, "Ex")};
  Case& call = function.call;
  function.batched = strip_suffix(name, "Batched");
  if (function.batched && !strip_suffix(name, "Strided")) {
    call.batching = Batching::pointers;
  }
  if (function.typed) {
    call.routine = Routine::gemmex;
    const bool known = name == "Gemm" || name == "Sgemm" || name == "Cgemm";
    return known ? std::optional(function) : std::nullopt;
  }
  if (name == "Hgemm") {
    call.routine = Routine::gemmex;
    call.type = call.typeb = call.out = Type::f16;
    call.compute = Compute::f16;
    return function;
  }
  constexpr std::array kTypes{Type::f32, Type::f64, Type::c32, Type::c64};
  const size_t letter = name.empty() ? Word::npos : Word("SDCZ").find(name[0]);
  for (const Operation& operation : operations()) {
    if (letter != Word::npos && name.substr(1) == operation.name) {
      call.routine = operation.routine;
      call.type = call.typeb = call.out = kTypes.at(letter);
      call.compute = letter % 2 == 0 ? Compute::f32 : Compute::f64;
      return function;
    }
  }
  return std::nullopt;
}

// "CUDA_R_16BF(14)" is "R_16BF", and "CUBLAS_OP_T(1)" is "OP_T".
Word constant(Word value) { return between(value, "_", '('); }

// CUBLAS_OP_T, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER and CUBLAS_DIAG_NON_UNIT give T, L, U, N.
char letter_of(Word value) {
  for (const Word kind : {"OP_", "SIDE_", "MODE_", "DIAG_"}) {
    if (const Word rest = between(value, kind, '('); !rest.empty()) {
      return rest[0];
    }
  }
  return '?';
}

void read_shape(Case& call, Fields& arguments) {
  const Operation& operation = operation_of(call.routine);
  for (const ModeLetter& letter : operation.mode) {
    call.*letter.field = letter_of(arguments.text(letter.name));
  }
  const auto size = [&](Word name) {
    return operation.sizes.find(name) == Word::npos ? 0 : arguments.number(name);
  };
  call.m = size("m");
  call.n = size("n");
  call.k = size("k");
  const bool gemv = call.routine == Routine::gemv;
  const bool rank_k = call.routine == Routine::syrk || call.routine == Routine::herk;
  if (rank_k && !is_complex(call.type) && call.transa == 'C') {
    call.transa = 'T';
  }
  call.lda = arguments.number("lda");
  call.ldb = gemv || rank_k ? 0 : arguments.number("ldb");
  call.ldc = gemv || call.routine == Routine::trsm ? 0 : arguments.number("ldc");
}

void read_batch(Case& call, Fields& arguments) {
  call.batch = arguments.number("batchCount");
  if (call.batching == Batching::strided) {
    const bool gemv = call.routine == Routine::gemv;
    call.stridea = arguments.number("strideA");
    call.strideb = arguments.number(gemv ? "stridex" : "strideB");
    call.stridec = arguments.number(gemv ? "stridey" : "strideC");
  }
}

// Gives the name of a type that no case has, or nothing.
Word read_types(Case& call, Fields& arguments) {
  for (const auto& [name, field] :
       {std::pair("Atype", &Case::type), std::pair("Btype", &Case::typeb),
        std::pair("Ctype", &Case::out)}) {
    const auto type = logged_type(constant(arguments.text(name)));
    if (!type) {
      return arguments.find(name);
    }
    call.*field = *type;
  }
  if (const Word name = arguments.find("computeType"); !name.empty()) {
    const auto compute = logged_compute(constant(name));
    if (!compute) {
      return name;
    }
    call.compute = *compute;
  }
  return {};
}

void read_choices(Case& call, const Fields& arguments, const HandleState& handle) {
  const bool plain_single =
      (call.type == Type::f32 || call.type == Type::c32) && call.compute == Compute::f32;
  if (plain_single && handle.math_mode.starts_with("CUBLAS_TF32")) {
    call.compute = Compute::tf32;
  }
  call.algo = to_number<std::int64_t>(between(arguments.find("algo"), "(", ')')).value_or(-1);
  // It differs from the default only in letting single precision be rounded to half.
  if (call.algo == kDefaultTensorOp && !plain_single) {
    call.algo = -1;
  }
  call.workspace = handle.workspace;
  if (call.batching == Batching::strided) {  // else the addresses are in the GPU's memory
    call.align = alignment_of(call, {arguments.find("A"), arguments.find("B"), arguments.find("C"),
                                     arguments.find("x"), arguments.find("y")});
  }
}

Addresses read_addresses(const Case& call, const Fields& arguments) {
  const auto of = [&](const std::string& name) {
    const bool listed = call.batching == Batching::pointers;
    return logged_address(arguments.find(name)) |
           (listed ? logged_address(arguments.find(name + "array")) : 0);
  };
  if (call.routine == Routine::gemv) {
    return {of("A"), of("x"), of("y"), arguments.number_or("incx", 1),
            arguments.number_or("incy", 1)};
  }
  return {of("A"), of("B"), of(call.routine == Routine::trsm ? "B" : "C")};
}

}  // namespace

void count_classic_call(Word function, Fields& arguments, const HandleState& handle,
                        Workload& workload) {
  auto known = function_named(function);
  if (!known) {
    workload.leave_out(fmt::format("{}, which blaswatch does not measure", function));
    return;
  }
  Case& call = known->call;
  read_shape(call, arguments);
  if (known->batched) {
    read_batch(call, arguments);
  }
  const Word other_type = known->typed ? read_types(call, arguments) : "";
  if (!arguments.complete()) {
    workload.leave_out(kBrokenRecord);
    return;
  }
  if (!other_type.empty()) {
    workload.leave_out(fmt::format("{} with {}, which no case has", function, other_type));
    return;
  }
  read_choices(call, arguments, handle);
  workload.add(call);
  warn_of_overlap(call, read_addresses(call, arguments), workload);

  if (arguments.number_or("incx", 1) != 1 || arguments.number_or("incy", 1) != 1) {
    workload.approximate(fmt::format("{} with incx and incy of 1", function));
  }
  const Word mode = handle.math_mode;
  if (!mode.empty() && mode != "CUBLAS_DEFAULT_MATH" && mode != "CUBLAS_TF32_TENSOR_OP_MATH") {
    workload.approximate(fmt::format("{} without the math mode {}", function, mode));
  }
}

}  // namespace blaswatch
