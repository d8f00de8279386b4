#include "cli/job_answer.h"

#include <algorithm>

#include "analysis/conclusion.h"
#include "analysis/report_verdict.h"
#include "cli/answer.h"

namespace blaswatch::cli {

ExitStatus answer_for(std::span<const ModelShares> models, std::vector<Comparison> judgements,
                      const Reading& reading, const NightlyOptions& nightly) {
  Verdict worst = Verdict::safe;
  const auto count = [&](Verdict verdict) { worst = std::min(worst, gate(nightly, verdict)); };
  std::vector<Report> firsts;
  std::vector<Comparison> shown;
  for (size_t model = 0; model < models.size(); ++model) {
    std::vector<Report> reports = joined_reports(models[model]);
    auto beside = compare_with_first(reports, reading.judging);
    for (size_t library = reading.libraries; library < reports.size(); ++library) {
      beside[library - 1].is_preview = true;
    }
    if (judgements.empty() || reading.libraries > 1) {
      count(verdict_of(reports.front(), beside));
    }
    if (!judgements.empty()) {
      count(starts_history(judgements[model]) ? Verdict::safe : judgements[model].verdict);
      shown.push_back(std::move(judgements[model]));
    }
    std::ranges::move(beside, std::back_inserter(shown));
    firsts.push_back(std::move(reports.front()));
  }

  if (!shown.empty()) {
    shown[0].notes.insert(shown[0].notes.end(), reading.notes.begin(), reading.notes.end());
    print_comparisons(shown, reading.format);
  } else if (firsts.size() == 1) {
    fmt::print("{}", render(firsts.front(), reading.format, wants_colour(stdout)));
  } else {
    fmt::print("{}", render(firsts, reading.format, wants_colour(stdout)));
  }
  return exit_status_of(worst);
}

}  // namespace blaswatch::cli
