#include "core/case.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/kernel_change.h"
#include "analysis/report_verdict.h"
#include "core/operation.h"
#include "core/text.h"
#include "render/json_fields.h"
#include "server/store/names.h"
#include "server/store/points.h"
#include "server/views/size_pattern.h"
#include "server/views/view.h"

namespace blaswatch {
namespace {

// "transa N, transb T, m 256, n 256, k 64"
std::string arguments_of(const Case& call) {
  const Operation& operation = operation_of(call.routine);
  std::vector<std::string> arguments;
  for (const ModeLetter& letter : operation.mode) {
    arguments.push_back(fmt::format("{} {}", letter.name, call.*letter.field));
  }
  for (const auto& [letter, size] : {std::pair('m', call.m), {'n', call.n}, {'k', call.k}}) {
    if (size > 0) {
      arguments.push_back(fmt::format("{} {}", letter, size));
    }
  }
  return fmt::to_string(fmt::join(arguments, ", "));
}

// The fullest line of measured cases that this one lies on.
std::optional<std::string> sweep_through(Db& db, const std::string& name) {
  const auto pieces = split(name, '/');
  const std::string routine = fmt::format("{}/{}/", pieces[0], pieces[1]);
  std::vector<std::string> kin = measured_cases(db);
  std::erase_if(kin, [&](const std::string& other) { return !other.starts_with(routine); });
  for (const FoundPattern& found : find_patterns(kin)) {
    if (found.axes == 1 && SizePattern(found.text).sizes_of(name)) {
      return found.text;
    }
  }
  return std::nullopt;
}

std::shared_ptr<const Kernels> kernels_in_run(const View& view, std::string_view side) {
  const std::string name = canonical_name(view.request.text("case"));
  const std::string_view run = view.request.text(side);
  const auto parts = parts_of_run(view.db, to_number<Id>(run).value_or(0));
  const auto points = points_of_case(view.db, parts, find_case(view.db, name).value_or(0));
  if (points.empty()) {
    throw Refusal(404, "run {} has no case '{}': take a run from the case's history", run, name);
  }
  return kernels_of(launches_of(view.db, points.back()));
}

}  // namespace

void view_case(const View& view, JsonWriter& field) {
  const std::string name = canonical_name(view.request.text("name"));
  field("case", name);
  if (const auto call = try_parse_case(name)) {
    field("arguments", arguments_of(*call));
    field("flops", flops_of(*call));
    field("bytes", bytes_moved_by(*call));
    field("sweep", sweep_through(view.db, name));
  }
  if (is_in_place(name)) {
    field("warning", kInPlaceWarning);
  }
}

void view_kernel_change(const View& view, JsonWriter& field) {
  constexpr std::array kChangeNames{"unknown", "none", "launch", "kernel"};  // as in KernelChange
  const auto base = kernels_in_run(view, "base");
  const auto next = kernels_in_run(view, "new");
  field("change", kChangeNames.at(static_cast<size_t>(kernel_change(*base, *next))));
  field("detail", describe_kernel_change(*base, *next));
  field("base", base);
  field("new", next);
}

}  // namespace blaswatch
