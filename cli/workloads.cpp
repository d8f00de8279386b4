#include <memory>
#include <nlohmann/json.hpp>

#include "cli/flags.h"
#include "collector/rest_client.h"
#include "core/suite.h"
#include "core/text.h"
#include "render/escape.h"

namespace blaswatch::cli {
namespace {

struct WorkloadsFlags {
  ServerAddress server;
  std::string name;
  std::string file;

  [[nodiscard]] std::string path() const { return "/workloads/" + RestClient::escape(name); }
};

void put_workload(const WorkloadsFlags& flags) {
  std::string text = read_file(flags.file);
  const size_t cases = parse_suite(text, flags.file).size();  // so that an error names the file
  RestClient(flags.server).send("PUT", flags.path(), std::move(text), "text/plain");
  fmt::println("Stored {} (cases: {})", flags.name, cases);
}

void list_workloads(const WorkloadsFlags& flags) {
  static constexpr const char* kRow = "{:20}  {:>6}  {}";
  const auto answer = nlohmann::json::parse(RestClient(flags.server).get("/workloads"));
  fmt::println(kRow, "updated", "cases", "name");
  for (const auto& workload : answer.at("workloads")) {
    fmt::println(kRow, escape_terminal(workload.value("updated", "")), workload.value("cases", 0),
                 escape_terminal(workload.value("name", "")));
  }
}

void get_workload(const WorkloadsFlags& flags) {
  std::string text = RestClient(flags.server).get(flags.path());
  std::ranges::replace(text, '\t', ' ');
  for (const std::string_view line : split(trim(text), '\n')) {
    fmt::println("{}", escape_terminal(trim(line)));
  }
}

void delete_workload(const WorkloadsFlags& flags) {
  RestClient(flags.server).send("DELETE", flags.path());
  fmt::println("Deleted {}", flags.name);
}

}  // namespace

void add_workloads_command(CLI::App& app) {
  auto flags = std::make_shared<WorkloadsFlags>();
  CLI::App& command = *app.add_subcommand("workloads", "Store workloads on a server, by name");
  command.require_subcommand(1);
  command.footer(
      "Examples:\n"
      "  blaswatch workloads put training job.workload\n"
      "  blaswatch workloads list\n"
      "  blaswatch workloads get training\n"
      "  blaswatch workloads delete training");
  const auto add = [&](const char* name, const char* help, auto* action) -> CLI::App& {
    CLI::App& added = *command.add_subcommand(name, help);
    add_server_flags(added, flags->server);
    on_run(added, [flags, action] {
      action(*flags);
      return ExitStatus::fine;
    });
    return added;
  };
  add("list", "Print their names", list_workloads);
  CLI::App& put = add("put", "Store one, in place of any with its name", put_workload);
  for (CLI::App* named : {&put, &add("get", "Print one", get_workload),
                          &add("delete", "Delete one", delete_workload)}) {
    named->add_option("NAME", flags->name, "As --workload takes it")->type_name("")->required();
  }
  put.add_option("FILE", flags->file, "As capture and import write it")->type_name("")->required();
}

}  // namespace blaswatch::cli
