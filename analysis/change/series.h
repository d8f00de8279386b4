#pragma once

#include <optional>
#include <vector>

#include "analysis/change/fault.h"
#include "analysis/change/jump.h"
#include "analysis/change/normal.h"
#include "analysis/change/spikes.h"

namespace blaswatch::change {

// What a run's other series, and their past, say of each one.
struct Pool {
  NoisePrior noise;
  SharedSpikes spikes;
};

// All that is remembered of one series: some 200 bytes, however long it is.
class Series {
 public:
  void add(const RunFacts& run, const Observation& seen, const Pool& pool);

  // Oldest first; a suspect or a fault is last.
  [[nodiscard]] std::vector<Change> changes() const;
  // Whether fresh rounds could confirm or clear something: a suspect, or a recovery.
  [[nodiscard]] bool is_in_doubt() const;
  // The log time that the series is held to, once it has been timed twice.
  [[nodiscard]] std::optional<double> normal() const;

  // How far an observation lies from the level, if both are timed.
  [[nodiscard]] std::optional<double> residual_of(const RunFacts& run,
                                                  const Observation& seen) const;
  // Whether it has another release, or other kernels, than the last time.
  [[nodiscard]] bool is_rebuilt_in(const RunFacts& run, const Observation& seen) const {
    return run.release != fixed_.release || seen.kernels != fixed_.kernels;
  }
  // If it shows that the runs before it were a spike past the threshold, their size; else 0.
  [[nodiscard]] double spike_ended_by(const RunFacts& run, const Observation& seen) const;
  [[nodiscard]] const NoiseSums& noise_sums() const { return fixed_.noise; }
  [[nodiscard]] std::int32_t last_day() const { return fixed_.day; }

  // Hands each member, a plain value or a vector of them, to `visit`.
  static void for_each_member(auto& series, auto&& visit) {
    visit(series.fixed_);
    visit(series.cards_.known);
    visit(series.jump_.points);
    visit(series.slowdowns_);
  }

 private:
  void add_time(const RunFacts& run, const Observation& seen, const Pool& pool);
  void add_steady(const Point& point, const Noise& noise);
  void end_jump(const Point& by, const Noise& noise);
  [[nodiscard]] int runs_to_confirm_jump(const Pool& pool) const;
  void act_on(Jump::Verdict verdict, const Noise& noise);
  void confirm_jump(const Noise& noise);
  bool undoes_lone_shift();
  void look(RunId run, const std::optional<Shift>& shift, Kind kind, const Noise& noise);
  [[nodiscard]] double jump_over_normal() const;

  // A jump of the level that only one card has shown.
  struct LoneShift {
    std::uint32_t card = 0;
    float size = 0;
  };

  struct Fixed {
    Level level;
    Normal normal;
    NoiseSums noise;
    FaultWatch faults;
    OwnSpikes spikes;
    LoneShift lone;
    float threshold = 0;  // in log time
    std::int32_t day = 0;
    RunId last_steady = 0;
    std::uint32_t release = 0;
    std::uint32_t kernels = 0;
    Onset rebuilt;  // when release or kernels last changed
    float runs_since_rebuilt = 0;
  } fixed_;
  Cards cards_;
  Jump jump_;
  std::vector<Change> slowdowns_;
};

}  // namespace blaswatch::change
