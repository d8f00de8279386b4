#include "cli/nightly.h"

#include <map>

#include "cli/flags.h"
#include "collector/night.h"
#include "collector/spare_try.h"
#include "render/json.h"

namespace blaswatch::cli {
namespace {

// By --fail-on, the states of the alerts that count as findings.
const std::map<std::string, std::string>& failing_states() {
  static const std::map<std::string, std::string> states{{"never", "open"},
                                                         {"broken", "open"},
                                                         {"open", "open"},
                                                         {"suspect", "open,suspect"},
                                                         {"any", "live"}};
  return states;
}

}  // namespace

void add_fail_on_flag(CLI::App& command, NightlyOptions& options) {
  command
      .add_option("--fail-on", options.fail_on,
                  "With a server, the alerts that give exit status 1: open (the default), suspect "
                  "(those too), any (acknowledged and muted ones too), broken, or never")
      ->transform(CLI::IsMember(failing_states(), CLI::ignore_case).description(""))
      ->type_name("open|suspect|any|broken|never");
}

const std::string& failing_states_of(const NightlyOptions& options) {
  return failing_states().at(options.fail_on);
}

void add_nightly_options(CLI::App& command, NightlyOptions& options) {
  add_server_flags(command, options.server);
  add_spool_flag(command, options.spool);
  add_fail_on_flag(command, options);
  // A misspelt address is told before anything is measured.
  command.parse_complete_callback([&options] {
    if (options.wanted()) {
      const RestClient checked(options.server);
    }
  });
}

std::vector<Comparison> push_and_judge(const NightlyOptions& options,
                                       std::span<const ModelShares> models,
                                       const MeasureOnDevice& measure_again) {
  RestClient server(options.server);
  Spool spool(server, options.spool);
  const std::vector<Pushed> runs = push_night(spool, all_reports(models));
  std::vector<Comparison> judgements;
  size_t pushed = 0;
  for (const ModelShares& shares : models) {
    const std::string& run = runs.at(pushed).id;
    std::vector<const Report*> spares;
    for (const DeviceShare& share : shares) {
      if (runs.at(pushed).is_spare_try()) {
        spares.push_back(&share.reports.front());
      }
      settle_doubts(server, spool, run, share.reports.front(),
                    [&](const auto& cases) { return measure_again(share.device, cases); });
      pushed += share.reports.size();
    }
    judgements.push_back(parse_comparison(
        fetch_judgement(server, run, shares.front().reports.front(), failing_states_of(options))));
    for (const Report* spare : spares) {
      allow_for_spare_try(*spare, run, judgements.back());
    }
  }
  return judgements;
}

Verdict gate(const NightlyOptions& options, Verdict verdict) {
  const bool is_excused = (options.fail_on == "never" && verdict != Verdict::unknown) ||
                          (options.fail_on == "broken" && verdict == Verdict::slower);
  return options.wanted() && is_excused ? Verdict::safe : verdict;
}

}  // namespace blaswatch::cli
