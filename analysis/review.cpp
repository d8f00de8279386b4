#include "analysis/review.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/conclusion.h"
#include "analysis/release.h"
#include "analysis/remarks.h"
#include "analysis/report_verdict.h"
#include "analysis/run.h"
#include "analysis/wording.h"

namespace blaswatch {
namespace {

// ": 2 unsupported, 1 wrong"
std::string failures_in(const Report& report, const Review& review) {
  std::map<std::string_view, size_t> failures;
  for (size_t index = 0; index < report.results.size(); ++index) {
    if (const auto& failure = report.results[index].failure;
        failure && !review.cases[index].in_place) {
      ++failures[failure->kind_name()];
    }
  }
  std::string text;
  for (const auto& [kind, count] : failures) {
    const bool is_noun = kind == "error" || kind == "timeout";
    text += fmt::format("{} {} {}{}", text.empty() ? ':' : ',', count, kind,
                        is_noun && count > 1 ? "s" : "");
  }
  return text;
}

std::string summary_of(const Report& report, const Review& review) {
  const auto count = [&](auto applies) {
    return static_cast<size_t>(std::ranges::count_if(review.cases, applies));
  };
  const std::string setup = setup_of(report.context);
  const char* const joint = report.context.contains(key::kProgram) ? " of " : " with ";
  std::string text = fmt::format("Ran {}{}{}{}.", count_of(report.results.size(), "case"),
                                 setup.empty() ? "" : joint, setup, failures_in(report, review));
  if (const size_t all =
          count([](const CaseReview& its) { return its.side.sustained.has_value(); })) {
    const size_t throttled = count([](const CaseReview& its) {
      return its.side.sustained && its.side.sustained->is_throttled();
    });
    text += fmt::format(" Under load, throttling slows {} of {}.", some_or_none(throttled), all);
  }
  if (const size_t all = count([](const CaseReview& its) { return its.side.naive.has_value(); })) {
    const size_t lost = count([](const CaseReview& its) { return its.side.loses_to_naive(); });
    text += fmt::format(" A plain kernel beats the library in {} of {}.", some_or_none(lost), all);
  }
  if (const size_t all = count([](const CaseReview& its) { return its.in_place; })) {
    const size_t wrong =
        count([](const CaseReview& its) { return its.in_place && its.side.is_wrong(); });
    const size_t failed =
        count([](const CaseReview& its) { return its.in_place && !its.side.failure.empty(); });
    text += fmt::format(" In place, which BLAS does not support, {} of {} {} wrong{}.",
                        some_or_none(wrong), all, wrong > 1 ? "are" : "is",
                        counts_in_brackets({{failed - wrong, "gave no result"}}));
  }
  return text;
}

}  // namespace

Review review_of(const Report& report) {
  Review review{.verdict = verdict_of(report), .notes = warnings_of(report.context)};
  if (const auto missing = value_of(report.context, kMissingShards); !missing.empty()) {
    review.notes.push_back(fmt::format("Shards are missing: {}.", missing));
    review.verdict = std::min(review.verdict, Verdict::unknown);
  }
  Remarks remarks;
  review.cases.reserve(report.results.size());
  for (const Result& result : report.results) {
    review.cases.push_back(
        {.name = result.name, .in_place = is_in_place(result.name), .side = side_of(result)});
    remarks.add(result);
  }
  remarks.append_to(review.notes);
  review.summary = summary_of(report, review);
  return review;
}

std::string setup_of(const Context& context) {
  const std::string library = library_label(context);
  const auto program = value_of(context, key::kProgram);
  return setup_label(
      fmt::format("{}{}{}", program, program.empty() || library.empty() ? "" : " with ", library),
      value_of(context, key::kGpu));
}

}  // namespace blaswatch
