#include "analysis/upgrade.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/command.h"
#include "analysis/conclusion.h"
#include "analysis/judgement.h"
#include "analysis/measured_releases.h"
#include "analysis/release.h"
#include "analysis/run_choice.h"
#include "analysis/wording.h"
#include "core/error.h"

namespace blaswatch {
namespace {

using Of = VersionQuery::Of;

// The runs of the newest library that was measured under both drivers, or else under the first.
RunHeads hold_library_fixed(const RunHeads& runs, const UpgradeQuestion& question) {
  RunHeads held;
  std::pair<bool, bool> best;
  const auto of_cublas = releases_in(runs, Of::cublas);
  for (const auto& [library, members] :
       of_cublas.empty() ? releases_in(runs, Of::cudss) : of_cublas) {
    const bool from = !runs_of(members, question.from).empty();
    const bool to = !runs_of(members, question.to).empty();
    if (const std::pair merit(from && to, from); merit >= best) {
      best = merit;
      held = members;
    }
  }
  return held.empty() ? runs : held;
}

std::string nobody_measured(const VersionQuery& query, const RunHeads& runs,
                            std::string_view where) {
  std::vector<std::string> measured;
  for (const auto& [release, members] : releases_in(runs, query.of)) {
    const auto version = version_of(members.front()->context, query.of);
    measured.insert(measured.begin(), version ? version->text() : "cuBLAS " + release.text());
  }
  return fmt::format("Unknown: nobody has measured {}{}{}.", query.text(), where,
                     measured.empty() ? "" : "; there are runs of " + list_some(measured));
}

std::string how_to_measure(const UpgradeQuestion& question, const CompareOptions& options) {
  // On the main track, the first release would pass for one that the nightly job has moved to.
  const std::string flags = library_flag(question.from) + library_flag(question.to) +
                            " --set track=from-" + question.from.version.text();
  return options.workload ? "To measure it, name the workload's file: blaswatch run FILE" + flags
                          : fmt::format("To measure it: blaswatch run {}{}",
                                        question.to.of == Of::cudss ? "cudss" : "default", flags);
}

void list_gaps(GpuUpgrade& upgrade) {
  for (const CaseComparison& compared : upgrade.comparison.cases) {
    if (compared.in_place) {
      continue;
    }
    if (compared.verdict == CaseVerdict::missing) {
      upgrade.not_measured.push_back(compared.name);
    } else if (is_wrong(compared.base) && is_wrong(compared.next)) {
      upgrade.wrong_in_both.push_back(compared.name);
    }
  }
}

GpuUpgrade upgrade_of(const Archive& archive, const std::string& gpu, RunHeads runs,
                      const UpgradeQuestion& question, const CompareOptions& options,
                      bool one_of_several) {
  const bool of_driver = question.from.of == Of::driver;
  if (of_driver) {
    runs = hold_library_fixed(runs, question);
  }
  const RunHeads base = runs_of(runs, question.from);
  const RunHeads next = runs_of(runs, question.to);
  // Mixed timers are refused; but one model's must not cost the others their answer.
  const bool mixes_timers = one_of_several && !share_a_timer(base, next);
  const Pairing pairing =
      pair_cases(archive, base, mixes_timers && !base.empty() ? RunHeads() : next);
  GpuUpgrade upgrade{
      .comparison = explain_judgement(judge_pairing(pairing, options), pairing, options),
      .from = resolved_name(base, question.from.of),
      .to = resolved_name(next, question.to.of)};
  Comparison& comparison = upgrade.comparison;
  comparison.gpu = gpu;
  if (base.empty() || next.empty()) {
    const std::string library = library_label(runs.front()->context);
    comparison.summary =
        nobody_measured(base.empty() ? question.from : question.to, runs,
                        fmt::format("{}{}", gpu.empty() ? "" : " on " + gpu,
                                    of_driver && !library.empty() ? " with " + library : ""));
    if (!of_driver && !runs.front()->context.contains(key::kProgram)) {
      comparison.notes.push_back(how_to_measure(question, options));
    }
  } else if (mixes_timers) {
    comparison.summary =
        "Unknown: the two were measured with different timers: measure both the same way.";
  }
  list_gaps(upgrade);
  if (comparison.verdict != Verdict::safe && !base.empty()) {
    upgrade.nearest_safe = nearest_safe_release(archive, runs, base, question.to, options);
  }
  comparison.limit_cases(options.limit);
  return upgrade;
}

std::string summary_of(const std::vector<GpuUpgrade>& gpus) {
  const Comparison& worst = gpus.front().comparison;

  const auto alike = std::ranges::count(
      gpus, worst.verdict, [](const GpuUpgrade& upgrade) { return upgrade.comparison.verdict; });
  return summary_of_several(worst, worst.gpu, alike, gpus.size(), "GPU models");
}

// The programs with runs of both versions; "" stands for blaswatch's own cases.
std::set<std::string_view> programs_with_both(const RunHeads& runs, const UpgradeQuestion& question,
                                              std::string_view gpu) {
  std::map<std::string_view, RunHeads> by_program;
  for (const RunHead* run : runs) {
    if (gpu.empty() || value_of(run->context, key::kGpu) == gpu) {
      by_program[value_of(run->context, key::kProgram)].push_back(run);
    }
  }
  std::set<std::string_view> programs;
  for (const auto& [program, own] : by_program) {
    if (!runs_of(own, question.from).empty() && !runs_of(own, question.to).empty()) {
      programs.insert(program);
    }
  }
  return programs;
}

}  // namespace

void point_to_other_runs(UpgradeAnswer& answer, const UpgradeQuestion& question,
                         const RunHeads& used, const RunHeads& all) {
  const GpuUpgrade* const worst = answer.gpus.empty() ? nullptr : &answer.gpus.front();
  if (worst != nullptr && !worst->from.empty() && !worst->to.empty()) {
    return;
  }
  auto programs =
      programs_with_both(all, question, worst != nullptr ? worst->comparison.gpu : std::string());
  if (!used.empty()) {
    programs.erase(value_of(used.front()->context, key::kProgram));
  }
  if (programs.erase("") > 0) {
    answer.summary += " The built-in cases have runs of both: leave out --program.";
  }
  if (!programs.empty()) {
    answer.summary += fmt::format(" Runs of both are of {}: name {} with --program.",
                                  list_some(programs), programs.size() > 1 ? "one" : "it");
  }
  // A bare number is CUDA's.
  const bool has_neither = worst == nullptr || (worst->from.empty() && worst->to.empty());
  if (has_neither && question.from.of != Of::cudss && question.from.of != Of::driver) {
    std::vector<std::string> names;
    for (const auto& [release, members] : releases_in(all, Of::cudss)) {
      names.insert(names.begin(), resolved_name(members, Of::cudss));
    }
    if (!names.empty()) {
      answer.summary += fmt::format(" For cuDSS, write the versions as in {}.", list_some(names));
    }
  }
}

UpgradeAnswer answer_upgrade(const Archive& archive, const UpgradeQuestion& question,
                             const CompareOptions& options) {
  UpgradeAnswer answer{.from = question.from.text(), .to = question.to.text()};
  const auto product = [](Of of) { return of == Of::cuda ? Of::cublas : of; };
  if (product(question.from.of) != product(question.to.of)) {
    throw Error(
        "{} does not upgrade to {}: name two drivers, two releases of CUDA or cuBLAS, or two of "
        "cuDSS",
        answer.from, answer.to);
  }
  const RunHeads asked =
      question.gpu.empty()
          ? archive.runs
          : matching_runs(archive.runs, {{{.key = key::kGpu, .value = question.gpu}}});
  auto by_gpu = runs_by_gpu(asked);
  // A model that ran neither version has no part in this upgrade.
  std::erase_if(by_gpu, [&](const auto& model) {
    return question.gpu.empty() && runs_of(model.second, question.from).empty() &&
           runs_of(model.second, question.to).empty();
  });
  for (const auto& [gpu, runs] : by_gpu) {
    answer.gpus.push_back(
        upgrade_of(archive, std::string(gpu), runs, question, options, by_gpu.size() > 1));
  }
  std::ranges::stable_sort(answer.gpus, {},
                           [](const GpuUpgrade& upgrade) { return upgrade.comparison.verdict; });
  if (!answer.gpus.empty()) {
    answer.verdict = answer.gpus.front().comparison.verdict;
    answer.summary = summary_of(answer.gpus);
  } else if (asked.empty() && !archive.runs.empty()) {
    answer.summary = fmt::format("Unknown: nobody has measured on '{}'; there are runs on {}.",
                                 question.gpu, list_some(gpu_models(archive.runs)));
  } else {
    answer.summary = nobody_measured(question.from, asked, " or " + answer.to);
  }
  return answer;
}

}  // namespace blaswatch
