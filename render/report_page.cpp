#include <map>
#include <utility>

#include "analysis/release.h"
#include "analysis/wording.h"
#include "render/tables.h"

namespace blaswatch {

Page page_of(const Report& report) {
  Page page{.tone = Tone::good};
  std::map<std::string_view, size_t> failures;
  for (const Result& result : report.results) {
    if (result.failure) {
      ++failures[result.failure->kind_name()];
      page.tone = is_fault(*result.failure) ? Tone::bad : page.tone;
    }
  }
  const std::string setup =
      setup_label(library_label(report.context), value_of(report.context, key::kGpu));
  page.conclusion = fmt::format("Ran {}{}{}", count_of(report.results.size(), "case"),
                                setup.empty() ? "" : " with ", setup);
  for (const char* separator = ": "; const auto& [kind, count] : failures) {
    page.conclusion += fmt::format("{}{} {}", std::exchange(separator, ", "), count, kind);
  }
  page.conclusion += '.';

  if (!setup.empty()) {
    page.blocks.push_back({.kind = Block::Kind::title, .lines = {setup}});
  }
  if (!report.results.empty()) {
    page.blocks.push_back(table_of_results(report));
  }
  page.blocks.push_back({.tone = Tone::doubtful, .lines = warnings_of(report.context)});
  return page;
}

Page page_of(std::span<const Report> reports) {
  Page all{.tone = Tone::good};
  for (const Report& report : reports) {
    Page page = page_of(report);
    all.blocks.insert(all.blocks.end(), page.blocks.begin(), page.blocks.end());
    all.conclusion += (all.conclusion.empty() ? "" : " ") + page.conclusion;
    all.tone = std::min(all.tone, page.tone);
  }
  return all;
}

}  // namespace blaswatch
