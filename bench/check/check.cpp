#include "bench/check/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/check/plan.h"
#include "bench/operands.h"

namespace blaswatch::bench {
namespace {

using Form = Pattern::Form;
using Role = FillExact::Role;

// Whether an in-place call is right is a race, which may go either way.
constexpr int kTriesInPlace = 3;

// Gives the last fill of the output's memory.
FillExact fill_operands(Backend& backend, const Case& call, const Pattern& pattern,
                        const Buffers& buffers) {
  FillExact of_output;
  const auto fill = [&](const Matrix& matrix, Role role, char trans = 'N', char uplo = 0) {
    const bool is_vector = role >= Role::bias;
    const FillExact job{.matrix = matrix,
                        .pattern = pattern,
                        .role = role,
                        .transposed = !is_vector && (trans != 'N') != (call.order == Order::row),
                        .conjugated = trans == 'C',
                        .uplo = uplo};
    backend.run(job);
    if (matrix.data == buffers.c.data && matrix.size() > 0) {
      of_output = job;
    }
  };
  switch (pattern.form) {
    case Form::general:
    case Form::rank_k:
      fill(buffers.a, Role::left, call.transa);
      fill(buffers.b, Role::right, call.transb);
      break;
    case Form::symmetric_left:
      fill(buffers.a, Role::left, 'N', call.uplo);
      fill(buffers.b, Role::right);
      break;
    case Form::symmetric_right:
      fill(buffers.a, Role::right, 'N', call.uplo);
      fill(buffers.b, Role::left);
      break;
    case Form::triangular:
      fill(buffers.a, Role::triangle, call.transa, call.uplo);
      break;
  }
  // With beta 0, what C holds must not matter, even if it is no number.
  const bool is_read = call.beta != 0 || pattern.form == Form::triangular;
  const bool is_integer = call.out == Type::i8 || call.out == Type::i32;
  if (call.alias == Alias::none) {
    fill(buffers.c, is_read || is_integer ? Role::addend : Role::poison, 'N',
         pattern.form == Form::rank_k ? call.uplo : '\0');
  }
  fill(buffers.bias, Role::bias);
  fill(buffers.a_scale, Role::left_scale);
  fill(buffers.b_scale, Role::right_scale);
  return of_output;
}

VerifyPadding guard_output(Backend& backend, const Matrix& output, Mismatches* mismatches) {
  const int element = bytes_of(output.shape.type);
  const std::int64_t span = output.shape.bytes() / element;
  const std::int64_t first = span == output.size() ? span : 0;
  const std::int64_t end = span + (kGuardBytes / element);
  backend.set_bytes(static_cast<char*>(output.data) + (first * element), VerifyPadding::kByte,
                    (end - first) * element);
  return {.output = output,
          .element_bytes = element,
          .first = first,
          .end = end,
          .mismatches = mismatches};
}

std::int64_t table_bytes(const Pattern& pattern) {
  return pattern.row_classes * pattern.column_classes * std::int64_t{sizeof(Number)};
}

// One step of the output's type, or the error of the GPU's fast tanh.
double gelu_tolerance(const Case& call) {
  return 1.0 / static_cast<double>(std::min(largest_exact_integer(call.out), std::int64_t{1024}));
}

std::optional<Failure> describe(const Case& call, const Mismatches& mismatches,
                                std::int64_t checked) {
  if (mismatches.count == 0 && mismatches.strays == 0) {
    return std::nullopt;
  }
  if (mismatches.count == 0) {
    return Failure{
        .kind = Failure::Kind::wrong,
        .detail = fmt::format("it writes outside its output, in {} places", mismatches.strays)};
  }
  const auto text = [&](Number number) {
    return is_complex(call.out) ? fmt::format("{}{:+}i", number.re + 0.0, number.im + 0.0)
                                : fmt::format("{}", number.re + 0.0);
  };
  // In place, that shows which tiles came too late.
  const std::string where =
      call.alias == Alias::none
          ? ""
          : fmt::format(", within rows {} to {} and columns {} to {}", ~mismatches.not_first_row,
                        mismatches.last_row, ~mismatches.not_first_column, mismatches.last_column);
  const Position at = mismatches.at;
  return Failure{.kind = Failure::Kind::wrong,
                 .detail = fmt::format("{} of {} elements differ{}; ({},{}){} is {}, not {}",
                                       mismatches.count, checked, where, at.row, at.column,
                                       call.batch > 1 ? fmt::format(" of matrix {}", at.batch) : "",
                                       text(mismatches.found), text(mismatches.expected))};
}

void verify(Backend& backend, const Case& call, const FillExact& before, Number* table,
            Mismatches* mismatches) {
  const Pattern& pattern = before.pattern;
  if (pattern.form != Form::triangular) {
    backend.set_bytes(table, 0, table_bytes(pattern));
    backend.run(SumClasses{.pattern = pattern, .table = table});
  }
  backend.run(Verify{.before = before,
                     .table = table,
                     .mismatches = mismatches,
                     .transposed = call.order == Order::row,
                     .uplo = pattern.form == Form::rank_k ? call.uplo : '\0',
                     .beta = call.beta,
                     .scale = call.scale,
                     .epilogue = call.epilogue,
                     .gelu_tolerance = gelu_tolerance(call)});
}

std::optional<Failure> check_once(Backend& backend, const Case& call, const Call& multiply) {
  Pattern pattern = plan_pattern(call);
  const std::int64_t tally_bytes =
      round_up_to_placement(call.streams * std::int64_t{sizeof(Mismatches)});
  const auto [copies, scratch] =
      allocate_operands(backend, call, 1, tally_bytes + table_bytes(pattern));
  auto* const tallies = reinterpret_cast<Mismatches*>(scratch);  // one for each stream
  auto* const table = reinterpret_cast<Number*>(scratch + tally_bytes);

  backend.set_bytes(tallies, 0, tally_bytes);
  std::vector<VerifyPadding> paddings;
  paddings.reserve(copies.size());
  for (const Buffers& buffers : copies) {
    paddings.push_back(guard_output(backend, buffers.c, tallies + paddings.size()));
  }
  const std::int64_t passes = passes_of(pattern);
  for (; pattern.pass < passes; ++pattern.pass) {
    std::vector<FillExact> fills;
    for (pattern.stream = 0; pattern.stream < call.streams; ++pattern.stream) {
      fills.push_back(fill_operands(backend, call, pattern, copies[pattern.stream]));
    }
    start_on_streams(backend, multiply, copies);
    for (const FillExact& fill : fills) {
      verify(backend, call, fill, table, tallies + fill.pattern.stream);
    }
  }
  for (int stream = 0; stream < call.streams; ++stream) {
    backend.run(paddings[stream]);
    Mismatches found;
    backend.read(&found, tallies + stream, sizeof(found));
    if (auto failure = describe(call, found, copies[stream].c.size() * passes)) {
      failure->detail += call.streams > 1 ? fmt::format(", on stream {}", stream) : "";
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Failure> check_result(Backend& backend, const Case& call) {
  return check_result(backend, call, [&](const Case& exact) { return backend.prepare(exact); });
}

std::optional<Failure> check_result(Backend& backend, Case call, const Prepare& prepare) {
  // Libraries treat 0 and 1 apart, and all other values alike. This one keeps sums exact.
  if (call.beta != 0 && call.beta != 1) {
    call.beta = -1;
  }
  const Call multiply = prepare(call);
  std::optional<Failure> failure;
  for (int tries = call.alias == Alias::none ? 1 : kTriesInPlace; tries > 0 && !failure; --tries) {
    failure = check_once(backend, call, multiply);
  }
  return failure;
}

}  // namespace blaswatch::bench
