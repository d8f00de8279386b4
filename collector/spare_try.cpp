#include "collector/spare_try.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/wording.h"
#include "collector/run_id.h"
#include "core/error.h"

namespace blaswatch {

void allow_for_spare_try(const Report& spare, const std::string& run, Comparison& judgement) {
  if (is_unnamed(value_of(spare.context, key::kRunId))) {
    throw Error(
        "this try was not judged, since run {:?} has its shard from the last 12 hours: give all "
        "shards of a new run one --run-id",
        run);
  }
  Finding finding{.verdict = CaseVerdict::broken,
                  .detail = fmt::format("not so in the try that counts for run {}", run)};
  for (const Result& result : spare.results) {
    if (!result.failure || !is_fault(*result.failure)) {
      continue;
    }
    const auto counted = std::ranges::find(judgement.cases, result.name, &CaseComparison::name);
    // One that fails in both has its alert, which may be triaged.
    if (counted == judgement.cases.end() || counted->in_place || !counted->next ||
        !counted->next->failure.empty()) {
      continue;
    }
    --judgement.counts.at(static_cast<size_t>(counted->verdict));
    ++judgement.counts.at(static_cast<size_t>(CaseVerdict::broken));
    *counted = {.name = result.name,
                .verdict = CaseVerdict::broken,
                .cause = Cause::unknown,
                .detail = finding.detail,
                .base = counted->next,
                .next = side_of(result)};
    std::rotate(judgement.cases.begin(), counted, counted + 1);
    finding.cases.push_back(result.name);
  }
  if (!finding.cases.empty()) {
    finding.title = "This try is wrong or fails in " + count_of(finding.cases.size(), "case");
    judgement.verdict = Verdict::broken;
    judgement.summary = "Broken: this try is wrong or fails where the one that counts is right.";
    judgement.findings.insert(judgement.findings.begin(), std::move(finding));
  }
}

}  // namespace blaswatch
