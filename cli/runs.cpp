#include <fmt/ranges.h>

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/conclusion.h"
#include "cli/answer.h"
#include "cli/flags.h"
#include "cli/nightly.h"
#include "collector/rest_client.h"
#include "render/escape.h"
#include "render/json.h"

namespace blaswatch::cli {
namespace {

using nlohmann::json;

struct Arguments {
  ServerAddress server;
  std::string selector;
  size_t limit = 20;
  std::string format = "text";
  std::vector<std::string> ids;
  NightlyOptions nightly;
  Format judgement_format = Format::text;
};

json fetch_runs(const Arguments& given) {
  RestClient client(given.server);
  json runs = json::array();
  std::string cursor;
  while (runs.size() < given.limit) {
    const json page =
        json::parse(client.get("/runs", {{"selector", given.selector},
                                         {"limit", std::to_string(given.limit - runs.size())},
                                         {"cursor", cursor}}));
    runs.insert(runs.end(), page.at("runs").begin(), page.at("runs").end());
    cursor = page.value("next", "");
    if (cursor.empty()) {
      break;
    }
  }
  return runs;
}

// What sets a run apart from a whole night of the main track.
std::string remarks_on(const json& run) {
  const json& context = run.at("context");
  std::vector<std::string> remarks;
  if (context.contains(key::kProgram)) {
    remarks.push_back(context.value(key::kProgram, ""));
  }
  if (const std::string track = context.value(key::kTrack, "main"); track != "main") {
    remarks.push_back("track " + track);
  }
  if (!run.value("extends_track", true)) {
    remarks.emplace_back(context.contains(key::kRemeasures) ? "fresh rounds" : "side by side");
  }
  if (run.value("excluded", false)) {
    remarks.emplace_back("excluded");
  }
  if (run.contains("missing_shards")) {
    remarks.push_back("lacks shards " + run["missing_shards"].dump());
  }
  return fmt::format("{}", fmt::join(remarks, ", "));
}

void print_table(const json& runs) {
  static constexpr const char* kRow = "{:>6}  {:20}  {:24}  {:18}  {:12}  {:>6}  {:>6}  {}";
  const auto print_row = [](const auto&... cells) { fmt::println(kRow, cells...); };
  print_row("id", "date", "gpu", "library", "host", "cases", "failed", "");
  for (const json& run : runs) {
    const auto cell = [&](const char* name) {
      return escape_terminal(run.at("context").value(name, "-"));
    };
    print_row(escape_terminal(run.value("id", "")), escape_terminal(run.value("date", "")),
              cell(key::kGpu), cell(key::kBlasLibrary) + ' ' + cell(key::kBlasVersion),
              cell(key::kHostName), run.value("cases", 0), run.value("failures", 0),
              escape_terminal(remarks_on(run)));
  }
}

// The runs of each GPU model's newest job: one for each library, program and track that it measured
// under its run_id. That id may have been used on earlier nights too.
json newest_jobs(const json& runs) {
  std::map<std::string, std::string> job_of_model;
  std::set<std::vector<std::string>> histories;
  json newest = json::array();
  for (const json& run : runs) {
    const auto of = [&](const char* name) { return run.at("context").value(name, ""); };
    if (run.value("extends_track", false) && !run.value("excluded", false) &&
        job_of_model.emplace(of(key::kGpu), of(key::kRunId)).first->second == of(key::kRunId) &&
        histories.insert({of(key::kGpu), of(key::kBlasLibrary), of(key::kProgram), of(key::kTrack)})
            .second) {
      newest.push_back(run);
    }
  }
  return newest;
}

ExitStatus judge_runs(Arguments given) {
  constexpr size_t kRunsSearched = 1000;
  given.server = given.nightly.server;
  given.limit = kRunsSearched;
  RestClient client(given.server);
  std::vector<Comparison> judgements;
  Verdict worst = Verdict::safe;
  for (const json& run : newest_jobs(fetch_runs(given))) {
    const Comparison& judged = judgements.emplace_back(parse_comparison(
        client.get(fmt::format("/runs/{}/judgement", RestClient::escape(run.value("id", ""))),
                   {{"fail_on", failing_states_of(given.nightly)}})));
    if (!starts_history(judged)) {
      worst = std::min(worst, gate(given.nightly, judged.verdict));
    }
    if (run.contains("missing_shards")) {  // also where --fail-on has excused the others' findings
      worst = std::min(worst, Verdict::unknown);
    }
  }
  if (judgements.empty()) {
    throw Error("no run that extends a history matches '{}': see `blaswatch runs list`",
                given.selector);
  }
  const bool colour = wants_colour(stdout);
  fmt::print("{}", judgements.size() == 1
                       ? render(judgements.front(), given.judgement_format, colour)
                       : render(judgements, given.judgement_format, colour));
  return exit_status_of(worst);
}

}  // namespace

void add_runs_command(CLI::App& app) {
  auto given = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("runs", "List, judge and delete a server's runs");
  command.footer(
      "Examples:\n  blaswatch runs list gpu=H100\n  blaswatch runs judge 41 --format junit\n"
      "  blaswatch runs delete 41");
  command.require_subcommand(1);

  CLI::App& list = *command.add_subcommand("list", "Print runs, newest first");
  add_server_flags(list, given->server);
  list.add_option("SELECTOR", given->selector, "Only those that match, as in gpu=H100,cuda=13.0");
  list.add_option("--limit", given->limit, "At most so many")->capture_default_str();
  list.add_option("--format", given->format)->check(CLI::IsMember({"text", "json"}));
  on_run(list, [given] {
    const json runs = fetch_runs(*given);
    given->format == "json" ? fmt::println("{}", json{{"runs", runs}}.dump()) : print_table(runs);
    return ExitStatus::fine;
  });

  CLI::App& judge = *command.add_subcommand(
      "judge", "Print how a whole run stands against its history; unknown while it lacks a shard");
  add_server_flags(judge, given->nightly.server);
  judge
      .add_option("RUN", given->selector,
                  "Its id, its run_id or a selector; of each GPU model the newest")
      ->required();
  add_fail_on_flag(judge, given->nightly);
  add_format_flag(judge, given->judgement_format);
  on_run(judge, [given] { return judge_runs(*given); });

  CLI::App& remove = *command.add_subcommand("delete", "Delete runs for good, with an admin token");
  add_server_flags(remove, given->server);
  remove.add_option("ID", given->ids, "As `runs list` prints them")->required();
  on_run(remove, [given] {
    RestClient client(given->server);
    for (const std::string& id : given->ids) {
      client.send("DELETE", "/runs/" + RestClient::escape(id));
      fmt::println("Deleted run {}", id);
    }
    return ExitStatus::fine;
  });
}

}  // namespace blaswatch::cli
