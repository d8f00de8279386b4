#include "render/page.h"

#include <algorithm>
#include <set>

#include "analysis/conclusion.h"
#include "analysis/report_verdict.h"
#include "analysis/wording.h"
#include "render/cells.h"
#include "render/finding_blocks.h"
#include "render/listings.h"
#include "render/sections.h"
#include "render/tables.h"

namespace blaswatch {
namespace {

using Kind = Block::Kind;

// "Base: cuBLAS 12.8.4.1 (CUDA 12.8.1), NVIDIA H200, run 7 of 2027-01-02"
std::string describe_side(std::string_view name, const Side& side) {
  if (side.runs.empty()) {
    return {};
  }
  std::set<std::string> ids;
  for (const RunUsed& run : side.runs) {
    ids.insert(run.id);
  }
  const RunUsed& main = side.runs.front();
  std::vector<std::string> parts{std::string(value_of(main.context, key::kProgram)), side.label,
                                 std::string(value_of(main.context, key::kGpu)),
                                 fmt::format("run{} {}", ids.size() > 1 ? "s" : "", list_some(ids)),
                                 ids.size() > 1 ? "" : main.date};
  std::erase(parts, "");
  std::erase(parts, "run base");  // the stand-ins for files that name no run
  std::erase(parts, "run new");
  return parts.empty() ? "" : fmt::format("{:<5} {}", name, fmt::join(parts, ", "));
}

std::string run_name(const Side& side, const Comparison& whole, bool with_gpu) {
  const std::string library = side.label.substr(0, side.label.find(" ("));
  const auto gpu = side.runs.empty() ? whole.gpu : value_of(side.runs.front().context, key::kGpu);
  return setup_label(library, with_gpu ? gpu : "");
}

// Both sides of each case, under these names.
void add_sides(std::vector<Shown>& shown, const Comparison& comparison, const std::string& base,
               const std::string& next) {
  for (const CaseComparison& compared : comparison.cases) {
    if (compared.base && !is_against_history(comparison)) {
      shown.push_back({.name = compared.name, .run = base, .side = &*compared.base});
    }
    if (compared.next) {
      shown.push_back({.name = compared.name, .run = next, .side = &*compared.next});
    }
  }
}

// One map for all of the releases.
void add_map(Page& page, const Listing& listing) {
  std::vector<Shown> shown;
  for (const Comparison* comparison : listing.comparisons) {
    if (std::ranges::any_of(comparison->cases, &CaseComparison::in_place)) {
      const bool with_gpu = listing.has_several_gpus() || comparison->gpu.empty();
      const std::string base = run_name(comparison->base, *comparison, with_gpu);
      const std::string next = run_name(comparison->next, *comparison, with_gpu);
      add_sides(shown, *comparison, base == next ? "base" : base, base == next ? "new" : next);
    }
  }
  add_in_place_map(page, shown);
}

void add_cases(Page& page, const Comparison& comparison) {
  add_findings(page, comparison);
  CaseList all;
  for (const CaseComparison& compared : comparison.cases) {
    all.insert(all.end(), compared.in_place ? 0 : 1, &compared);
  }
  if (!comparison.classes.empty()) {
    add_lines(page, Kind::heading, {"By class"});
    page.blocks.push_back(table_of_classes(comparison.classes));
  }
  if (!all.empty() && all.size() <= kMostCasesInOneTable) {
    add_lines(page, Kind::heading, {"Cases"});
    page.blocks.push_back(table_of_cases(all, comparison, comparison.metric));
  }
  std::vector<Shown> shown;
  add_sides(shown, comparison, "base", "new");
  add_sustained(page, shown);
  add_losses_to_naive(page, shown);
}

void add_comparison(Page& page, const Comparison& comparison, std::vector<std::string> last_notes) {
  add_lines(page, Kind::sentences,
            {describe_side("Base:", comparison.base), describe_side("New:", comparison.next)});
  add_cases(page, comparison);

  std::vector<std::string> counts;
  for (size_t index = 0; index < comparison.counts.size(); ++index) {
    if (const size_t count = comparison.counts.at(index); count > 0) {
      counts.push_back(
          fmt::format("{} {}", count, word_for(static_cast<CaseVerdict>(index), comparison)));
    }
  }
  std::vector<std::string> notes;
  for (const auto& other : comparison.others.all) {
    if (other && other->verdict != Verdict::slower) {  // else the last line says it
      notes.push_back(other->summary);
    }
  }
  notes.insert(notes.end(), comparison.notes.begin(), comparison.notes.end());
  notes.insert(notes.end(), last_notes.begin(), last_notes.end());
  if (!counts.empty()) {
    add_lines(page, Kind::heading,
              {fmt::format("{}{} (threshold {:g}%)", fmt::join(counts, ", "),
                           in_metric(comparison.metric), 100 * comparison.threshold)});
  }
  add_lines(page, Kind::sentences, notes);
}

std::string sentence_of(std::string_view what, const std::vector<std::string>& names) {
  return names.empty() ? "" : fmt::format("{}: {}.", what, list_some(names));
}

}  // namespace

Tone tone_of(Verdict verdict) {
  if (verdict == Verdict::unknown) {
    return Tone::doubtful;
  }
  return verdict == Verdict::safe ? Tone::good : Tone::bad;
}

Page page_of(const Comparison& comparison) {
  Page page{.conclusion = comparison.summary, .tone = tone_of(comparison.verdict)};
  add_comparison(page, comparison, {});
  add_map(page, listing_of({&comparison, 1}));
  return page;
}

Page page_of(const UpgradeAnswer& answer) {
  Page page{.conclusion = answer.summary, .tone = tone_of(answer.verdict)};
  for (const GpuUpgrade& upgrade : answer.gpus) {
    const Comparison& comparison = upgrade.comparison;
    add_lines(page, Kind::title,
              {fmt::format("{} to {}{}{}", answer.from, answer.to,
                           comparison.gpu.empty() ? "" : " on ", comparison.gpu)});
    add_comparison(page, comparison,
                   {sentence_of("Missing from one side or both", upgrade.not_measured),
                    sentence_of("Wrong in both", upgrade.wrong_in_both),
                    upgrade.nearest_safe.empty()
                        ? ""
                        : fmt::format("The nearest measured release that is safe: {}.",
                                      upgrade.nearest_safe)});
    add_map(page, listing_of({&comparison, 1}));
    if (answer.gpus.size() > 1) {
      add_lines(page, Kind::sentences, {comparison.summary}, tone_of(comparison.verdict));
    }
  }
  return page;
}

Page page_of(std::span<const Comparison> comparisons) {
  const Listing listing = listing_of(comparisons);
  const Comparison& worst = worst_of(comparisons);
  const auto counts = [&](const Comparison& other) { return other.is_preview == worst.is_preview; };
  const auto alike = std::ranges::count_if(comparisons, [&](const Comparison& other) {
    return counts(other) && other.verdict == worst.verdict;
  });
  Page page{
      .conclusion = summary_of_several(worst, listing.name_of(worst), alike,
                                       std::ranges::count_if(comparisons, counts), "comparisons"),
      .tone = tone_of(worst.verdict)};
  for (const Comparison& comparison : comparisons) {
    // Of cases in place alone, the map says all.
    if (comparison.cases.empty() || !comparison.cases.front().in_place) {
      add_lines(page, Kind::title, {listing.title_of(comparison)});
      add_comparison(page, comparison, {});
      add_lines(page, Kind::sentences, {comparison.summary}, tone_of(comparison.verdict));
    }
  }
  if (page.blocks.empty()) {
    page.conclusion = kInPlaceWarning;
  }
  add_map(page, listing);
  return page;
}

}  // namespace blaswatch
