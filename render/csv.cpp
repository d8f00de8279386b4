#include <fmt/ranges.h>

#include <array>
#include <charconv>

#include "analysis/release.h"
#include "analysis/review.h"
#include "render/escape.h"
#include "render/listings.h"

namespace blaswatch {
namespace {

constexpr int kDigits = 9;

// In the order of Sheet::side().
constexpr std::array kSideColumns{
    "time_us",  "gflops",        "host_us",         "noise",     "failure",
    "kernels",  "registers",     "shared_bytes",    "occupancy", "first_call_us",
    "naive_us", "library_loses", "sm_mhz",          "rested_us", "rested_sm_mhz",
    "power_w",  "temperature_c", "settled_after_s", "gap"};

std::string side_header(std::string_view prefix) {
  return fmt::format("{}{}", prefix, fmt::join(kSideColumns, fmt::format(",{}", prefix)));
}

class Sheet {
 public:
  explicit Sheet(const std::string& header) : out_(header + '\n') {}

  void text(std::string_view cell) { out_.append(csv_cell(cell)).push_back(','); }
  void flag(bool is_set) { out_ += is_set ? "true," : "false,"; }
  void number(std::optional<double> value) {
    std::array<char, 32> digits{};
    if (value) {
      out_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), *value,
                                               std::chars_format::general, kDigits)
                                     .ptr);
    }
    out_ += ',';
  }
  void side(const CaseSide& side);
  void end_row() { out_.back() = '\n'; }

  std::string take() { return std::move(out_); }

 private:
  // A value for each launch, joined by ";". Empty if no launch has one.
  void launches(const CaseSide& side, auto text_of) {
    std::string cell;
    for (size_t place = 0; side.kernels && place < side.kernels->size(); ++place) {
      cell.append(place > 0 ? ";" : "").append(text_of((*side.kernels)[place]));
    }
    text(cell.find_first_not_of(';') == std::string::npos ? "" : cell);
  }

  std::string out_;
};

void Sheet::side(const CaseSide& side) {
  const auto if_any = [](const auto& value) { return value ? fmt::to_string(*value) : ""; };
  const Summary summary = side.summary.value_or(Summary());
  number(time_in(summary, Metric::time));
  number(summary.gflops);
  number(time_in(summary, Metric::host_time));
  number(summary.noise);
  text(side.failure);
  launches(side, [](const Kernel& kernel) { return std::string_view(kernel.launch.name); });
  launches(side, [&](const Kernel& kernel) { return if_any(kernel.registers); });
  launches(side, [](const Kernel& kernel) {
    return kernel.launch.is_kernel() ? fmt::to_string(kernel.launch.shared_bytes) : "";
  });
  launches(side, [&](const Kernel& kernel) { return if_any(kernel.occupancy); });
  number(summary.first_call_us);
  number(side.naive ? std::optional(side.naive->time_us) : std::nullopt);
  side.naive ? flag(side.naive->library_loses) : text("");
  number(summary.sm_mhz);
  const Sustained load = side.sustained.value_or(Sustained());
  number(side.sustained ? std::optional(load.rested_us) : std::nullopt);
  for (const auto& value :
       {load.rested_sm_mhz, load.power_w, load.temperature_c, load.settled_after_s}) {
    number(value);
  }
  text(side.sustained ? name_of(load.gap) : "");
}

void add_row(Sheet& sheet, const CaseComparison& row, const Comparison& whole) {
  for (const std::string* cell : {&row.name, &whole.gpu, &whole.base.label, &whole.next.label}) {
    sheet.text(*cell);
  }
  sheet.text(name_of(row.verdict));
  sheet.number(row.ratio);
  for (const size_t end : {0, 1}) {
    sheet.number(row.interval ? std::optional(row.interval->at(end)) : std::nullopt);
  }
  sheet.text(row.cause ? name_of(*row.cause) : "");
  sheet.text(row.detail);
  sheet.text(row.calls ? fmt::to_string(*row.calls) : "");
  sheet.flag(row.in_place);
  sheet.text(name_of(whole.metric));
  for (const Metric metric : kMetrics) {
    if (const auto& other = row.others[metric]) {
      sheet.text(name_of(other->verdict));
      sheet.number(other->ratio);
    } else {
      sheet.text(metric == whole.metric ? name_of(row.verdict) : "");
      sheet.number(metric == whole.metric ? row.ratio : std::nullopt);
    }
  }
  static const CaseSide kAbsent;
  sheet.side(row.base ? *row.base : kAbsent);
  sheet.side(row.next ? *row.next : kAbsent);
  sheet.end_row();
}

}  // namespace

std::string format_csv(const Listing& listing) {
  std::string header =
      "case,gpu,base,new,verdict,ratio,interval_low,interval_high,cause,detail,calls,in_place,"
      "metric,";
  for (const Metric metric : kMetrics) {
    header += fmt::format("{0}_verdict,{0}_ratio,", name_of(metric));
  }
  Sheet sheet(header + side_header("base_") + ',' + side_header("new_"));
  for (const Comparison* comparison : listing.comparisons) {
    for (const CaseComparison& row : comparison->cases) {
      add_row(sheet, row, *comparison);
    }
  }
  return sheet.take();
}

std::string format_csv(std::span<const Report> reports) {
  Sheet sheet("case,gpu,library," + side_header("") + ",in_place");
  for (const Report& report : reports) {
    const std::string library = library_label(report.context);
    for (const CaseReview& row : review_of(report).cases) {
      sheet.text(row.name);
      sheet.text(value_of(report.context, key::kGpu));
      sheet.text(library);
      sheet.side(row.side);
      sheet.flag(row.in_place);
      sheet.end_row();
    }
  }
  return sheet.take();
}

}  // namespace blaswatch
