#include "diagnose/tune.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>

#include "analysis/release.h"
#include "analysis/wording.h"
#include "core/error.h"
#include "diagnose/call_source.h"
#include "diagnose/case_edit.h"
#include "diagnose/remedies.h"
#include "diagnose/trial.h"

namespace blaswatch {
namespace {

constexpr int kScreeningRounds = 2;
constexpr int kConfirmingRounds = 8;
constexpr size_t kMostConfirmed = 8;
constexpr size_t kMostShown = 3;

// Infinite for a case that fails.
double time_of(const Report& report, const std::string& name) {
  const Result* result = find_result(report, name);
  const auto summary = result != nullptr && !result->failure ? summarize(*result) : std::nullopt;
  return summary ? summary->time_us : INFINITY;
}

std::vector<std::string> names_of(const std::string& name, const std::vector<Remedy>& remedies) {
  std::vector<std::string> names{name};
  for (const Remedy& remedy : remedies) {
    names.push_back(remedy.name);
  }
  return names;
}

// Of remedies sorted by time. A time leaves out any copying of operands, so the best that needs
// none stays in any event.
void keep_best(std::vector<Remedy>& remedies, size_t count) {
  if (remedies.size() > count) {
    const auto drop_in = std::ranges::find_if(remedies, &Remedy::is_drop_in);
    const bool is_late = drop_in != remedies.end() &&
                         drop_in - remedies.begin() >= static_cast<std::ptrdiff_t>(count);
    if (is_late) {
      remedies[count - 1] = *drop_in;
    }
    remedies.resize(count);
  }
}

// The fastest first, without those that only reach an earlier one's launches by a costlier way.
std::vector<Remedy> most_promising(const std::vector<Remedy>& remedies, const Report& screening) {
  std::vector<Remedy> promising;
  for (const Remedy& remedy : remedies) {
    const double time_us = time_of(screening, remedy.name);
    const auto is_twin = [&](const Remedy& earlier) {
      const std::string& label = find_result(screening, earlier.name)->label;
      return !label.empty() && label == find_result(screening, remedy.name)->label &&
             time_us > 0.95 * time_of(screening, earlier.name);
    };
    if (std::isfinite(time_us) && std::ranges::none_of(promising, is_twin)) {
      promising.push_back(remedy);
    }
  }
  std::ranges::stable_sort(promising, {},
                           [&](const Remedy& r) { return time_of(screening, r.name); });
  keep_best(promising, kMostConfirmed);
  return promising;
}

std::string describe_gain(double time_us, double now_us, double before_us) {
  if (!std::isfinite(now_us)) {
    return fmt::format("a right result, in {:.2f} us", time_us);
  }
  std::string gain = fmt::format("{:.2f} us, {:.2f} times as fast", time_us, now_us / time_us);
  if (before_us < now_us) {
    gain += time_us <= before_us ? ", which wins back all of the loss"
                                 : fmt::format(", which wins back {:.0f}% of the loss",
                                               100 * (now_us - time_us) / (now_us - before_us));
  }
  return gain;
}

std::string describe_remedy(size_t number, const Case& replaced, const Remedy& remedy,
                            const std::string& gain) {
  return fmt::format(
      "\n{}. Use {}\n   case: {}\n   gain: {}\n   cost: {}\n\n{}\n", number, remedy.how,
      remedy.name, gain, remedy.cost,
      indented(replacement_source(parse_case(remedy.name), replaced, remedy.a, remedy.b), 5));
}

}  // namespace

std::string tune(const MeasurementPlan& plan, bool may_lower_precision) {
  const std::string& name = plan.cases.front();
  // Another kernel that happens to be right in place would be no remedy.
  if (parse_case(name).alias != Alias::none) {
    throw Error("no call in place is supported: give the output its own memory, and tune {}",
                with_option(name, "alias", "").value_or(name));
  }
  MeasurementPlan under_new = plan;
  under_new.libraries = {plan.libraries.back()};

  const std::vector<Remedy> all = remedies_for(name, may_lower_precision);
  spdlog::info("Trying {}", count_of(all.size(), "other call"));
  const Report screening = run_trial(under_new, names_of(name, all), kScreeningRounds).front();
  std::vector<Remedy> promising = most_promising(all, screening);
  spdlog::info("Confirming the best {} on fresh rounds", promising.size());
  const Report fresh = run_trial(under_new, names_of(name, promising), kConfirmingRounds).front();

  std::string text;
  const auto show = [&](const Report& report) {
    text += fmt::format("{} with {}: {}\n", name, library_label(report.context),
                        describe_result(*find_result(report, name)));
  };
  double before_us = INFINITY;
  if (plan.libraries.size() > 1) {
    MeasurementPlan under_old = plan;
    under_old.libraries.resize(1);
    const Report old = run_trial(under_old, {name}, kConfirmingRounds / 2).front();
    before_us = time_of(old, name);
    show(old);
  }
  show(fresh);

  std::ranges::stable_sort(promising, {}, [&](const Remedy& r) { return time_of(fresh, r.name); });
  std::vector<Remedy> sure = promising;
  std::erase_if(sure, [&](const Remedy& remedy) {
    const Comparison comparison = compare(standing_in(fresh, {{name, name}}),
                                          standing_in(fresh, {{name, remedy.name}}), plan.judging);
    return comparison.count(CaseVerdict::faster) + comparison.count(CaseVerdict::fixed) == 0;
  });
  keep_best(sure, kMostShown);
  size_t shown = 0;
  for (const Remedy& remedy : sure) {
    text += describe_remedy(
        ++shown, parse_case(name), remedy,
        describe_gain(time_of(fresh, remedy.name), time_of(fresh, name), before_us));
  }
  const auto working = std::ranges::count_if(
      all, [&](const Remedy& remedy) { return std::isfinite(time_of(screening, remedy.name)); });
  text += fmt::format("\nTried {}; {} ran and gave right results. ",
                      count_of(all.size(), "other call"), working);
  if (shown > 0) {
    text += "Those above were confirmed on fresh rounds.\n";
  } else if (promising.empty()) {
    text += "None is a way out.\n";
  } else {
    text += fmt::format("None is surely faster: the best, {}, takes {:.2f} us.\n",
                        promising.front().name, time_of(fresh, promising.front().name));
  }
  return text;
}

}  // namespace blaswatch
