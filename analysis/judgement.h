#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/timing.h"

namespace blaswatch {

struct JudgedCase {
  CasePair pair;
  CaseVerdict verdict = CaseVerdict::missing;
  const Timing* timing = nullptr;     // if it has a time on both sides
  std::optional<std::int64_t> calls;  // in the workload
  size_t place = 0;                   // for the caller to find it by, once they are sorted
};

// A comparison's verdicts and totals, before they are explained. It points into the pairing, and
// into the workload.
struct Judgement {
  Verdict verdict = Verdict::unknown;
  std::optional<double> ratio;
  VerdictCounts counts{};
  Coverage coverage;
  std::optional<WorkloadTotal> workload;
  std::vector<JudgedCase> cases;  // worst first
  // Their indices in the order they were asked for, which is mostly that of their rounds in memory.
  // Reading those worst first misses the cache at every case.
  std::vector<size_t> as_stored;  // only from judge_pairing()
  std::vector<Timing> timings;
  std::vector<JudgedCase> in_place;  // set aside, and not judged
};

Judgement judge_pairing(const Pairing& pairing, const CompareOptions& options);

// Those with calls are weighed as a workload. `measured` is as for weigh_by_workload().
Judgement judge_cases(std::vector<JudgedCase> cases, std::span<const CasePair> measured,
                      const CompareOptions& options);

// Sets the totals and the verdict by the time that the workload spends in each case. Its calls that
// nobody measured are estimated from `measured`.
void weigh_by_workload(Judgement& judgement, std::span<const CasePair> measured, double threshold);

// Explains each of a judgement's changed cases, in the light of the others.
class Causes {
 public:
  explicit Causes(const Judgement& judgement) : judgement_(&judgement) {}
  Explanation of(const JudgedCase& judged);

 private:
  using Runs = std::pair<const RunHead*, const RunHead*>;
  double drift_of(const CasePair& pair);

  const Judgement* judgement_;
  std::optional<std::map<Runs, double>> drifts_;
};

// Adds causes, findings, notes and the summary.
Comparison explain_judgement(const Judgement& judgement, const Pairing& pairing,
                             const CompareOptions& options);

}  // namespace blaswatch
