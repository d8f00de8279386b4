#include "analysis/compare.h"

#include <cmath>
#include <deque>

#include "analysis/judgement.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

Comparison compare_runs(const Archive& archive, const RunHeads& base, const RunHeads& next,
                        const CompareOptions& options) {
  const Pairing pairing = pair_cases(archive, base, next);
  Comparison comparison = explain_judgement(judge_pairing(pairing, options), pairing, options);
  comparison.limit_cases(options.limit);
  return comparison;
}

}  // namespace

double parse_threshold(std::string_view text) {
  std::string number(trim(text));
  const bool percent = number.ends_with('%');
  number.resize(number.size() - (percent ? 1 : 0));
  std::ranges::replace(number, ',', '.');
  const auto value = to_number<double>(trim(number));
  if (!value || !std::isfinite(*value) || *value < 0) {
    throw Error("'{}' is not a threshold: write one like 5% or 0.05", text);
  }
  if (!percent && *value >= 1) {
    throw Error("the threshold '{0}' could mean {0}% or {1:g}%: write it with a % sign", trim(text),
                100 * *value);
  }
  return percent ? *value / 100 : *value;
}

Comparison compare(const Report& base, const Report& next, const CompareOptions& options) {
  return compare_parts({&base, 1}, {&next, 1}, options);
}

Comparison compare_parts(std::span<const Report> base, std::span<const Report> next,
                         const CompareOptions& options) {
  std::vector<const Report*> reports;
  std::deque<RunHead> heads;
  const auto heads_of = [&](std::span<const Report> parts, std::string_view id) {
    RunHeads side;
    for (const Report& part : parts) {
      side.push_back(&heads.emplace_back(head_of(part, id)));
      heads.back().handle = std::ssize(reports);
      reports.push_back(&part);
    }
    return side;
  };
  const Archive archive{.load = [&](const RunHead& head) {
    return Results(Results(), &reports.at(head.handle)->results);  // borrowed
  }};
  const RunHeads base_runs = heads_of(base, "base");
  return compare_runs(archive, base_runs, heads_of(next, "new"), options);
}

std::vector<Comparison> compare_with_first(std::span<const Report> reports,
                                           const CompareOptions& options) {
  std::vector<Comparison> comparisons;
  for (const Report& next : reports.subspan(1)) {
    comparisons.push_back(compare(reports.front(), next, options));
  }
  return comparisons;
}

Comparison compare(const Archive& archive, const Selector& base, const Selector& next,
                   const CompareOptions& options) {
  const RunHeads base_runs = select_runs(archive.runs, base);
  const RunHeads next_runs = select_runs(archive.runs, next);
  Comparison comparison = compare_runs(archive, base_runs, next_runs, options);
  if (base_runs.empty() || next_runs.empty()) {
    comparison.summary =
        fmt::format("Unknown: no run matches {}.", (base_runs.empty() ? base : next).text());
  }
  return comparison;
}

}  // namespace blaswatch
