#include "render/json_writer.h"

#include <fmt/ranges.h>

#include "analysis/report_verdict.h"
#include "core/report_file.h"
#include "core/text.h"
#include "render/json.h"
#include "render/json_fields.h"

namespace blaswatch {

std::string format_json(const Comparison& comparison) {
  constexpr size_t kBytesOfCase = 2048;  // growing by turns would copy the answer twice over
  return JsonWriter().format(comparison, kBytesOfCase * comparison.cases.size());
}

std::string format_json(const UpgradeAnswer& answer) { return JsonWriter().format(answer); }

std::string format_json(std::span<const Comparison> comparisons) {
  return fmt::format(R"({{"verdict":"{}","comparisons":{}}})",
                     name_of(worst_of(comparisons).verdict), JsonWriter().format(comparisons));
}

// The members of both objects in one.
std::string format_json(const Report& report) {
  std::string review = JsonWriter().format(review_of(report));
  review.back() = ',';
  return review.append(trim(format_report(report)).substr(1));
}

std::string format_json(std::span<const Report> reports) {
  std::vector<std::string> texts;
  for (const Report& report : reports) {
    texts.push_back(format_json(report));
  }
  return fmt::format(R"({{"verdict":"{}","reports":[{}]}})", name_of(verdict_of(reports)),
                     fmt::join(texts, ","));
}

std::string format_json(const Kernels& kernels) {
  return JsonWriter().format(std::vector<IdentifiedKernel>(kernels.begin(), kernels.end()));
}

std::string format_json(const std::vector<GpuFleet>& fleet) {
  return "{\"gpus\":" + JsonWriter().format(fleet) + "}";
}

}  // namespace blaswatch
