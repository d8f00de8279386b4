#include "render/tables.h"

#include <algorithm>

#include "analysis/conclusion.h"
#include "analysis/wording.h"
#include "render/cells.h"

namespace blaswatch {
namespace {

std::string side_cell(const std::optional<CaseSide>& side, Metric metric) {
  if (side && !side->failure.empty()) {
    return std::string(side->failure_kind());
  }
  return side && side->summary ? time_cell(time_in(*side->summary, metric)) : "";
}

std::vector<std::string> kernel_lines(const std::optional<CaseSide>& side) {
  std::vector<std::string> lines;
  for (const Kernel* kernel : side ? distinct_kernels(*side) : std::vector<const Kernel*>()) {
    lines.push_back(kernel != nullptr ? short_name(kernel->launch.name) : "...");
    if (kernel != nullptr && kernel->registers) {
      lines.back() +=
          fmt::format(" ({} registers, {} shared, {} occupancy)", *kernel->registers,
                      bytes_cell(kernel->launch.shared_bytes), share_cell(kernel->occupancy));
    }
  }
  return lines;
}

}  // namespace

std::string_view word_for(CaseVerdict verdict, const Comparison& whole) {
  if (is_against_history(whole) && verdict == CaseVerdict::missing) {
    return "new";
  }
  return is_against_history(whole) && verdict == CaseVerdict::unsure ? "suspect" : name_of(verdict);
}

Block table_of_cases(const CaseList& cases, const Comparison& whole, Metric metric) {
  const bool mixed =
      metric == whole.metric && std::ranges::any_of(cases, [&](const CaseComparison* compared) {
        return compared->verdict != cases.front()->verdict || !compared->cause;
      });
  std::vector<Block::Row> rows{{"case", "calls", "base", "new", "change", "interval", "verdict"}};
  for (const CaseComparison* compared : cases) {
    const auto& other = compared->others[metric];
    // How fast a wrong result came is not worth a column.
    const bool is_timed = !is_wrong(compared->base) && !is_wrong(compared->next);
    const auto ratio = other ? other->ratio : compared->ratio;
    const auto interval = other ? other->interval : compared->interval;
    rows.push_back({compared->name, compared->calls ? fmt::to_string(*compared->calls) : "",
                    side_cell(compared->base, metric), side_cell(compared->next, metric),
                    is_timed ? ratio_cell(ratio) : "",
                    is_timed && interval ? fmt::format("{} to {}", format_ratio(interval->front()),
                                                       format_ratio(interval->back()))
                                         : "",
                    std::string(mixed ? word_for(compared->verdict, whole) : "")});
  }
  return table_of(std::move(rows));
}

Block table_of_classes(std::span<const ClassComparison> classes) {
  std::vector<Block::Row> rows{
      {"class", "cases", "change", "by datasheet", "base of peak", "new of peak"}};
  for (const ClassComparison& its : classes) {
    rows.push_back({its.name, fmt::to_string(its.cases), format_ratio(its.ratio),
                    ratio_cell(its.peak_ratio), share_cell(its.base_peak_share),
                    share_cell(its.next_peak_share)});
  }
  return table_of(std::move(rows));
}

std::vector<std::string> kernels_of_case(const CaseComparison& compared) {
  std::vector<std::string> all;
  const auto add = [&](std::string_view side, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      all.push_back(fmt::format("{:<5} {}", &line == lines.data() ? side : "", line));
    }
  };
  const auto base = kernel_lines(compared.base);
  const auto next = kernel_lines(compared.next);
  if (base == next) {
    add("both:", base);
  } else {
    add("base:", base);
    add("new:", next);
  }
  return all;
}

}  // namespace blaswatch
