#include "workload/overlap.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>
#include <utility>

#include "core/operation.h"

namespace blaswatch {
namespace {

// A log may say anything. Below this, sums of addresses and sizes fit.
constexpr double kMostBytes = 0x1p60;
// Of an output that lies among an input's columns. It bounds the time that one call takes.
constexpr std::int64_t kMostColumnsCompared = 1 << 16;

// An operand's bytes: runs of one length, repeated at two levels.
struct Footprint {
  struct Level {
    std::int64_t step = 0;
    std::int64_t count = 1;
  };

  std::int64_t first = 0;
  std::int64_t length = 0;
  Level inner;
  Level outer;

  [[nodiscard]] std::int64_t runs() const { return inner.count * outer.count; }
  [[nodiscard]] std::int64_t start_of(std::int64_t run) const {
    return first + (run / inner.count * outer.step) + (run % inner.count * inner.step);
  }
  [[nodiscard]] std::int64_t end() const { return start_of(runs() - 1) + length; }

  // Only the last run that starts before `end` can reach past `begin`.
  [[nodiscard]] bool meets(std::int64_t begin, std::int64_t end) const {
    std::int64_t start = first;
    for (const auto& [step, count] : {outer, inner}) {
      start +=
          count > 1 ? step * std::clamp<std::int64_t>((end - 1 - start) / step, 0, count - 1) : 0;
    }
    return start < end && start + length > begin;
  }
};

std::optional<Footprint> footprint_of(const Operand& operand, std::uint64_t address) {
  const auto real = [](auto number) { return static_cast<double>(number); };
  const std::int64_t element = bytes_of(operand.type);
  const double reach = real(element) * real(operand.batch) *
                       (real(operand.stride) + real(operand.ld) * real(operand.columns));
  if (address == 0 || std::min({operand.rows, operand.columns, operand.batch}) < 1 ||
      operand.ld < operand.rows || operand.stride < 0 || real(address) + reach > kMostBytes) {
    return std::nullopt;
  }
  Footprint footprint{.first = static_cast<std::int64_t>(address),
                      .length = operand.rows * element,
                      .inner = {operand.ld * element, operand.columns},
                      .outer = {operand.stride * element, operand.stride == 0 ? 1 : operand.batch}};
  if (footprint.outer.step < footprint.inner.step) {
    std::swap(footprint.inner, footprint.outer);
  }
  return footprint;
}

bool overlap(const std::optional<Footprint>& input, const std::optional<Footprint>& output) {
  if (!input || !output || !input->meets(output->first, output->end())) {
    return false;
  }
  for (std::int64_t run = 0; run < std::min(output->runs(), kMostColumnsCompared); ++run) {
    if (input->meets(output->start_of(run), output->start_of(run) + output->length)) {
      return true;
    }
  }
  return false;
}

// A vector with a step is one row of a matrix.
void space_out(Operand& vector, std::int64_t step) {
  vector.columns = std::exchange(vector.rows, 1);
  vector.ld = std::abs(std::max(step, -INT64_MAX));
}

std::string describe(Case call, Alias input, bool starts_alike) {
  call = without_moot_options(call);
  const char* const second = call.routine == Routine::gemv ? "x" : "B";
  std::string text = fmt::format(
      "the output of {} overlaps its input {}. cuBLAS does not support that, even where it works: "
      "give the output its own memory",
      name_of(call), input == Alias::a ? "A" : second);
  call.alias = input;
  if (starts_alike && try_parse_case(name_of(call))) {
    text += fmt::format(". To try it, add /alias:{}", input == Alias::a ? 'a' : 'b');
  }
  return text;
}

}  // namespace

void warn_of_overlap(const Case& call, const Addresses& addresses, Workload& workload) {
  auto [a, b, c] = operands_of(call);
  if (call.routine == Routine::gemv) {
    space_out(b, addresses.incx);
    space_out(c, addresses.incy);
  }
  for (const auto& [input, operand, address] :
       {std::tuple(Alias::a, a, addresses.a), std::tuple(Alias::b, b, addresses.b)}) {
    const bool starts_alike = address != 0 && address == addresses.c && operand.rows > 0;
    if (call.batching == Batching::pointers
            ? starts_alike
            : overlap(footprint_of(operand, address), footprint_of(c, addresses.c))) {
      workload.warn(describe(call, input, starts_alike));
    }
  }
}

}  // namespace blaswatch
