#include "server/routes/verdict_memory.h"

#include <fmt/ranges.h>

#include <ranges>

#include "server/alerts/thresholds.h"
#include "server/store/sha256.h"

namespace blaswatch {
namespace {

constexpr size_t kMostKept = 4096;

}  // namespace

void VerdictMemory::lend_to(CompareOptions& options, Db& db) {
  if (options.workload) {
    return;
  }
  std::string setting =
      fmt::format("{} {} {}", db.value<Id>("SELECT sum(revision) FROM streams").value_or(0),
                  name_of(options.metric), options.threshold);
  if (const Thresholds thresholds(db); options.threshold_of) {
    for (const auto& [pattern, threshold] : thresholds.rules()) {
      setting += fmt::format(" {:?} {}", pattern, threshold);
    }
  }
  options.recall_verdict = [this, setting](const RunHeads& base, const RunHeads& next,
                                           const std::function<Verdict()>& judge) {
    return recall(
        sha256(fmt::format("{} {} {}", setting, std::views::transform(base, &RunHead::handle),
                           std::views::transform(next, &RunHead::handle))),
        judge);
  };
}

Verdict VerdictMemory::recall(const std::string& question, const std::function<Verdict()>& judge) {
  if (const std::scoped_lock lock(mutex_); verdicts_.contains(question)) {
    return verdicts_.at(question);
  }
  const Verdict verdict = judge();
  const std::scoped_lock lock(mutex_);
  if (verdicts_.size() >= kMostKept) {
    verdicts_.clear();
  }
  verdicts_[question] = verdict;
  return verdict;
}

}  // namespace blaswatch
