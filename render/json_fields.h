#pragma once

#include "analysis/comparison.h"
#include "analysis/fleet.h"
#include "analysis/review.h"
#include "analysis/upgrade.h"

// The JSON names of every answer's fields, once for writing and reading. `field(name, member)` is
// called for each; empty text and absent values are left out.
namespace blaswatch {

// T, const or not.
template <typename Object, typename T>
concept Is = std::same_as<std::remove_const_t<Object>, T>;

// The numbers of Comparison::counts, as an object.
template <typename Numbers>
struct Counts {
  Numbers* numbers;
};

template <typename Numbers>
void fields(auto& field, const Counts<Numbers>& it) {
  for (size_t index = 0; index < kCaseVerdictNames.size(); ++index) {
    field(kCaseVerdictNames.at(index), it.numbers->at(index));
  }
}

void fields(auto& field, Is<Kernel> auto& it) {
  field("name", it.launch.name);
  if (it.launch.is_kernel()) {
    field("grid", it.launch.grid);
    field("block", it.launch.block);
    field("shared_bytes", it.launch.shared_bytes);
    field("family", it.traits.family);
    field("architecture", it.traits.architecture);
    field("tile", it.traits.tile);
    field("stages", it.traits.stages);
    field("alignment", it.traits.alignment);
    field("tensor_cores", it.traits.tensor_cores);
    field("registers", it.registers);
    field("occupancy", it.occupancy);
  }
  field("summary", it.traits.summary);
}

// A comparison says itself which kernels changed, and is spared this long field.
struct IdentifiedKernel {
  explicit IdentifiedKernel(const Kernel& of) : kernel(&of) {}
  const Kernel* kernel;
};

void fields(auto& field, const IdentifiedKernel& it) {
  fields(field, *it.kernel);
  field("identity", it.kernel->traits.identity);
}

void fields(auto& field, Is<Summary> auto& it) {
  field("time_us", it.time_us);
  field("gflops", it.gflops);
  field("host_us", it.host_us);
  field("first_call_us", it.first_call_us);
  field("sm_mhz", it.sm_mhz);
  field("rounds", it.rounds);
  field("noise", it.noise);
}

void fields(auto& field, Is<Sustained> auto& it) {
  field("gap", it.gap);
  field("summary", it.summary);
  field("ratio", it.ratio);
  field("rested_us", it.rested_us);
  field("rested_sm_mhz", it.rested_sm_mhz);
  field("sm_mhz", it.sm_mhz);
  field("power_w", it.power_w);
  field("temperature_c", it.temperature_c);
  field("settled_after_s", it.settled_after_s);
}

void fields(auto& field, Is<Naive> auto& it) {
  field("time_us", it.time_us);
  field("ratio", it.ratio);
  field("library_loses", it.library_loses);
  field("summary", it.summary);
}

void fields(auto& field, Is<MetricChange> auto& it) {
  field("verdict", it.verdict);
  field("ratio", it.ratio);
  field("interval", it.interval);
}

void fields_by_metric(auto& field, auto& by_metric) {
  for (const Metric metric : kMetrics) {
    field(name_of(metric), by_metric[metric]);
  }
}

void fields(auto& field, Is<CaseSide> auto& it) {
  field.merge_if("time_us", it.summary);
  field("peak_share", it.peak_share);
  field("sustained", it.sustained);
  field("naive", it.naive);
  field("failure", it.failure);
  field("run", it.run);
  field("kernels", it.kernels);
}

void fields(auto& field, Is<CaseComparison> auto& it) {
  field("case", it.name);
  field("verdict", it.verdict);
  field("ratio", it.ratio);
  field("interval", it.interval);
  field("cause", it.cause);
  field("detail", it.detail);
  field.flag("in_place", it.in_place);
  fields_by_metric(field, it.others);
  field("calls", it.calls);
  field("base", it.base);
  field("new", it.next);
}

void fields(auto& field, Is<Finding> auto& it) {
  field("verdict", it.verdict);
  field("cause", it.cause);
  field("title", it.title);
  field("detail", it.detail);
  field("ratio", it.ratio);
  field("cases", it.cases);
}

void fields(auto& field, Is<MetricComparison> auto& it) {
  field("verdict", it.verdict);
  field("summary", it.summary);
  field("ratio", it.ratio);
  field("threshold", it.threshold);
  const Counts counts{&it.counts};
  field("counts", counts);
  field("findings", it.findings);
}

void fields(auto& field, Is<RunUsed> auto& it) {
  field("id", it.id);
  field("date", it.date);
  field("cases", it.cases);
  field("context", it.context);
}

void fields(auto& field, Is<Side> auto& it) {
  field("label", it.label);
  field("runs", it.runs);
}

void fields(auto& field, Is<ContextChange> auto& it) {
  field("key", it.key);
  field("base", it.base);
  field("new", it.next);
}

void fields(auto& field, Is<Coverage> auto& it) {
  field("cases", it.cases);
  field("measured", it.measured);
  field("share", it.share);
}

void fields(auto& field, Is<WorkloadTotal> auto& it) {
  field("base_us", it.base_us);
  field("new_us", it.next_us);
  field("interval", it.interval);
}

void fields(auto& field, Is<ClassComparison> auto& it) {
  field("name", it.name);
  field("cases", it.cases);
  field("ratio", it.ratio);
  field("peak_ratio", it.peak_ratio);
  field("base_peak_share", it.base_peak_share);
  field("new_peak_share", it.next_peak_share);
}

void fields(auto& field, Is<Comparison> auto& it) {
  field("verdict", it.verdict);
  field("summary", it.summary);
  field("gpu", it.gpu);
  field.flag("preview", it.is_preview);
  field("metric", it.metric);
  field("ratio", it.ratio);
  field("threshold", it.threshold);
  const Counts counts{&it.counts};
  field("counts", counts);
  field("coverage", it.coverage);
  field("workload", it.workload);
  field("base", it.base);
  field("new", it.next);
  field("changes", it.changes);
  field("notes", it.notes);
  field("findings", it.findings);
  field("classes", it.classes);
  fields_by_metric(field, it.others);
  field("cases", it.cases);
}

void fields(auto& field, Is<GpuUpgrade> auto& it) {
  field("from", it.from);
  field("to", it.to);
  field("nearest_safe", it.nearest_safe);
  field("not_measured", it.not_measured);
  field("wrong_in_both", it.wrong_in_both);
  fields(field, it.comparison);
}

void fields(auto& field, Is<UpgradeAnswer> auto& it) {
  field("verdict", it.verdict);
  field("summary", it.summary);
  field("from", it.from);
  field("to", it.to);
  field("gpus", it.gpus);
}

void fields(auto& field, Is<CaseReview> auto& it) {
  field("case", it.name);
  field.flag("in_place", it.in_place);
  fields(field, it.side);
}

void fields(auto& field, Is<Review> auto& it) {
  field("verdict", it.verdict);
  field("summary", it.summary);
  field("notes", it.notes);
  field("cases", it.cases);
}

void fields(auto& field, Is<Card> auto& it) {
  field("gpu_id", it.gpu_id);
  field("host", it.host);
  field("last_run", it.last_run);
  field("last_date", it.last_date);
  field("standing", it.standing);
  field("summary", it.summary);
  field("run", it.run);
  field("peer_run", it.peer_run);
  field("ratio", it.ratio);
  field("cases", it.cases);
  field("slower", it.slower);
  field("failing", it.failing);
}

void fields(auto& field, Is<GpuFleet> auto& it) {
  field("gpu", it.gpu);
  field("cards", it.cards);
}

}  // namespace blaswatch
