#include <memory>
#include <nlohmann/json.hpp>

#include "analysis/places.h"
#include "analysis/report_verdict.h"
#include "cli/flags.h"
#include "collector/rest_client.h"
#include "core/sparse/matrix_files.h"
#include "core/sparse/solver_case.h"
#include "core/text.h"
#include "render/page.h"
#include "render/render.h"

namespace blaswatch::cli {
namespace {

using nlohmann::json;

struct Arguments {
  ServerAddress server;
  std::string name;
  std::string words;
  std::string library;
  std::string program;
  std::string since;
  std::string limit;
  bool all = false;
  std::string format = "text";
};

Block::Row row_of(const json& place) {
  const auto cell = [&](const char* name) { return place.value(name, "-"); };
  return {place.value(key::kBlasVersion, cell("release")),
          cell(key::kGpu),
          cell(key::kHostName),
          std::string(short_card(cell(key::kGpuId))),
          cell(key::kDriverVersion),
          cell("date").substr(0, cell("date").find('T')),
          cell("run"),
          fmt::format("{} of {}", place.value("failed", 0), place.value("runs", 0)),
          cell("state") + (place.contains("kind") ? ": " + cell("kind") : "")};
}

Page page_of_case(const json& answer) {
  Page page{.blocks = {{.kind = Block::Kind::title, .lines = {answer.value("case", "")}}},
            .conclusion = answer.value("summary", ""),
            .tone = answer.contains("follows") ? Tone::bad : Tone::plain};
  Block table{
      .kind = Block::Kind::table,
      .rows = {{"release", "GPU", "host", "card", "driver", "date", "run", "failed", "state"}},
      .ends_in_prose = true};
  for (const json& place : answer.at("places")) {
    table.rows.push_back(row_of(place));
  }
  if (table.rows.size() > 1) {
    page.blocks.push_back(std::move(table));
  } else {
    page.conclusion += " To find its name: blaswatch failures --all --match WORD";
  }
  if (answer.contains("failure")) {
    page.blocks.push_back({.lines = {"Newest failure: " + answer.value("failure", "")}});
  }
  if (answer.value("in_place", false)) {
    page.blocks.push_back({.lines = {kInPlaceWarning}});
  }
  if (answer.contains("next_run")) {
    page.blocks.push_back({.kind = Block::Kind::heading, .lines = {answer.value("next_run", "")}});
  }
  if (answer.contains("command")) {
    page.blocks.push_back({.kind = Block::Kind::code, .lines = {answer.value("command", "")}});
  }
  return page;
}

Page page_of_list(const json& answer, bool all) {
  const json& cases = answer.at("cases");
  if (cases.empty()) {
    return {.conclusion = all ? "No run has such a case." : "No such case fails."};
  }
  Block table{.kind = Block::Kind::table,
              .rows = {{"case", "fails", "flaky", "works", "failure", "follows"}},
              .ends_in_prose = true};
  for (const json& one : cases) {
    const auto count = [&](const char* state) { return one.at("counts").at(state).dump(); };
    const std::string follows = one.value("follows", "-");
    table.rows.push_back({one.value("case", ""), count("fails"), count("flaky"), count("works"),
                          one.value("kind", "-"), follows == "unknown" ? "cannot tell" : follows});
  }
  return {
      .blocks = {std::move(table)},
      .conclusion = fmt::format(
          "{} of {} listed; the numbers count places. For those of one: blaswatch failures CASE",
          cases.size(), answer.value("total", 0))};
}

// The server knows a matrix file by its digest alone.
std::string name_on_server(const std::string& typed) {
  if (!is_solver_name(typed) || try_parse_solver_case(typed)) {
    return typed;
  }
  try {
    return MatrixFiles().name_case(typed, {});
  } catch (const Error& problem) {
    throw Error("{}; `blaswatch failures` lists the server's names", problem.what());
  }
}

ExitStatus print_failures(const Arguments& given) {
  RestClient client(given.server);
  Query query{{"case", name_on_server(given.name)},
              {"library", given.library},
              {"program", given.program},
              {"since", given.since}};
  if (given.name.empty()) {
    query.insert(query.end(),
                 {{"q", given.words}, {"limit", given.limit}, {"all", given.all ? "true" : ""}});
  }
  const std::string text = client.get("/failures", query);
  const json answer = json::parse(text, nullptr, false);
  if (!answer.contains(given.name.empty() ? "cases" : "places")) {
    throw Error("{} gave no list of failures: check that it is a blaswatch server", client.url());
  }
  if (given.format == "json") {
    fmt::println("{}", trim(text));
  } else {
    const Page page = given.name.empty() ? page_of_list(answer, given.all) : page_of_case(answer);
    fmt::print("{}", given.format == "markdown" ? format_markdown(page)
                                                : format_text(page, wants_colour(stdout)));
  }
  return given.name.empty() || !answer.at("places").empty() ? ExitStatus::fine
                                                            : ExitStatus::unknown;
}

}  // namespace

void add_failures_command(CLI::App& app) {
  auto given = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("failures",
                                          "Ask a server where a case fails, and whether that "
                                          "follows the release, the GPU model or the machine");
  add_server_flags(command, given->server);
  CLI::Option* const name =
      command.add_option("CASE", given->name, "Without one, the cases that fail are listed");
  command.add_option("--match", given->words, "List only the names that hold these words")
      ->type_name("WORDS")
      ->excludes(name);
  command.add_flag("--all", given->all, "List those that work too, and those with alias:")
      ->excludes(name);
  command.add_option("--limit", given->limit, "List at most so many; 100 by default")
      ->type_name("N")
      ->excludes(name);
  command.add_option("--library", given->library, "Only this library's runs, as in cudss")
      ->type_name("NAME");
  command.add_option("--program", given->program, "Only the runs of this program of yours")
      ->type_name("NAME");
  command.add_option("--since", given->since, "Only places that have run since this day")
      ->type_name("DATE");
  command.add_option("--format", given->format, "text (the default), json or markdown")
      ->transform(CLI::IsMember({"text", "json", "markdown"}, CLI::ignore_case).description(""))
      ->type_name("text|json|markdown");
  command.footer(
      "Examples:\n  blaswatch failures\n  blaswatch failures matmul/NN/8x1x11528/out:f32/type:f16\n"
      "  blaswatch failures --all --match alias:");
  on_run(command, [given] { return print_failures(*given); });
}

}  // namespace blaswatch::cli
