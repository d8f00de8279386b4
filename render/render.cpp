#include "render/render.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/environment.h"
#include "core/error.h"
#include "core/text.h"
#include "render/json.h"
#include "render/listings.h"
#include "render/page.h"

namespace blaswatch {
namespace {

// Both in the order of Format.
constexpr std::array<std::string_view, 5> kNames{"text", "json", "markdown", "junit", "csv"};
constexpr std::array<std::string_view, 5> kMediaTypes{
    "text/plain; charset=utf-8", "application/json", "text/markdown; charset=utf-8",
    "application/xml", "text/csv; charset=utf-8"};

// Of `answer`, JSON and a page are made; of `listed`, the formats that list every case.
std::string render_answer(const auto& answer, const auto& listed, Format format, bool colour) {
  switch (format) {
    case Format::json:
      return format_json(answer) + '\n';
    case Format::markdown:
      return format_markdown(page_of(answer));
    case Format::junit:
      return format_junit(listed);
    case Format::csv:
      return format_csv(listed);
    case Format::text:
      break;
  }
  return format_text(page_of(answer), colour);
}

}  // namespace

Format parse_format(std::string_view name) {
  const std::string lower = to_lower(trim(name));
  const auto* const found = std::ranges::find(kNames, lower == "md" ? "markdown" : lower);
  if (found == kNames.end()) {
    throw Error("'{}' is not a format: choose one of {}", name, fmt::join(kNames, ", "));
  }
  return static_cast<Format>(found - kNames.begin());
}

std::string_view media_type_of(Format format) {
  return kMediaTypes.at(static_cast<size_t>(format));
}

bool wants_colour(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment_value("NO_COLOR").empty() &&
         environment_value("TERM") != "dumb";
}

std::string render(const Comparison& comparison, Format format, bool colour) {
  return render_answer(comparison, listing_of({&comparison, 1}), format, colour);
}

std::string render(const UpgradeAnswer& answer, Format format, bool colour) {
  Listing listing{.verdict = answer.verdict, .summary = answer.summary};
  for (const GpuUpgrade& upgrade : answer.gpus) {
    listing.comparisons.push_back(&upgrade.comparison);
  }
  return render_answer(answer, listing, format, colour);
}

std::string render(std::span<const Comparison> comparisons, Format format, bool colour) {
  return render_answer(comparisons, listing_of(comparisons), format, colour);
}

std::string render(const Report& report, Format format, bool colour) {
  return render_answer(report, std::span(&report, 1), format, colour);
}

std::string render(std::span<const Report> reports, Format format, bool colour) {
  return render_answer(reports, reports, format, colour);
}

}  // namespace blaswatch
