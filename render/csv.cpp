#include <fmt/ranges.h>

#include "analysis/release.h"
#include "render/escape.h"
#include "render/listings.h"

namespace blaswatch {
namespace {

std::string number(std::optional<double> value) {
  return value ? fmt::format("{:.9g}", *value) : "";
}

std::string kernels_cell(const Kernels& kernels) {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : kernels) {
    names.emplace_back(kernel.launch.name);
  }
  return csv_cell(fmt::to_string(fmt::join(names, ";")));
}

// time_us, gflops, host_us, noise, failure, kernels
std::string side_cells(const CaseSide& side) {
  const auto& summary = side.summary;
  return fmt::format(
      "{},{},{}",
      summary ? fmt::format("{},{},{},{}", number(summary->time_us), number(summary->gflops),
                            number(summary->host_us), number(summary->noise))
              : ",,,",
      csv_cell(side.failure), side.kernels ? kernels_cell(*side.kernels) : "");
}

}  // namespace

std::string format_csv(const Listing& listing) {
  std::string text =
      "case,gpu,base,new,verdict,ratio,interval_low,interval_high,cause,detail,calls,"
      "base_time_us,base_gflops,base_host_us,base_noise,base_failure,base_kernels,"
      "new_time_us,new_gflops,new_host_us,new_noise,new_failure,new_kernels\n";
  for (const Comparison* comparison : listing.comparisons) {
    for (const CaseComparison& row : comparison->cases) {
      text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_cell(row.name),
                          csv_cell(comparison->gpu), csv_cell(comparison->base.label),
                          csv_cell(comparison->next.label), name_of(row.verdict), number(row.ratio),
                          row.interval ? fmt::format("{:.9g}", fmt::join(*row.interval, ",")) : ",",
                          row.cause ? name_of(*row.cause) : "", csv_cell(row.detail),
                          row.calls ? fmt::to_string(*row.calls) : "",
                          side_cells(row.base.value_or(CaseSide())),
                          side_cells(row.next.value_or(CaseSide())));
    }
  }
  return text;
}

std::string format_csv(std::span<const Report> reports) {
  std::string text = "case,gpu,library,time_us,gflops,host_us,noise,failure,kernels\n";
  for (const Report& report : reports) {
    const std::string setup = fmt::format("{},{}", csv_cell(value_of(report.context, key::kGpu)),
                                          csv_cell(library_label(report.context)));
    for (const Result& result : report.results) {
      text += fmt::format("{},{},{}\n", csv_cell(result.name), setup,
                          side_cells({.summary = summarize(result),
                                      .failure = result.failure ? result.failure->message() : "",
                                      .kernels = kernels_of(result.label)}));
    }
  }
  return text;
}

}  // namespace blaswatch
