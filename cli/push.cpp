#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>

#include "cli/flags.h"
#include "collector/spool.h"
#include "core/context.h"
#include "core/report_file.h"
#include "core/text.h"
#include "render/escape.h"

namespace blaswatch::cli {
namespace {

namespace fs = std::filesystem;

struct PushFlags {
  std::vector<fs::path> paths;
  Context settings;
  ServerAddress server;
  fs::path spool;
};

bool is_workload(const fs::path& file) { return file.extension() == ".workload"; }

// A folder stands for the reports in it, and for the workloads that an export has beside them.
std::vector<fs::path> report_files(const fs::path& path) {
  if (std::error_code told_on_reading; !fs::is_directory(path, told_on_reading)) {
    return {path};
  }
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(path)) {
    if (file.string().ends_with(".json") || file.string().ends_with(".json.gz") ||
        is_workload(file)) {
      files.push_back(file);
    }
  }
  if (files.empty()) {
    throw Error("{} holds no *.json or *.json.gz: name the reports themselves", path.string());
  }
  std::ranges::sort(files);
  return files;
}

Pushed push_file(const fs::path& file, const PushFlags& flags, RestClient& server) {
  Report report = read_report(file);
  override_context(report.context, flags.settings);
  try {
    return flags.spool.empty() ? server.push(format_report(report))
                               : Spool(server, flags.spool).push(report);
  } catch (const RequestFailed& problem) {
    throw RequestFailed(problem.status(), fmt::format("{}: {}", file.string(), problem.what()));
  }
}

// Never in place of another of its name, which would be lost.
std::string_view push_workload(const fs::path& file, RestClient& server) {
  const std::string text = read_file(file);
  const std::string path = "/workloads/" + RestClient::escape(file.stem().string());
  try {
    if (server.get(path) != text) {
      throw Error("{}: the server has another workload of this name: rename the file",
                  file.string());
    }
    return "already stored";
  } catch (const RequestFailed& problem) {
    if (problem.status() != 404) {
      throw;
    }
  }
  server.send("PUT", path, text, "text/plain");
  return "stored as a workload";
}

std::string_view describe(const Pushed& pushed) {
  if (pushed.is_spare_try()) {
    return "stored as an excluded run, as an earlier try at this shard counts";
  }
  return pushed.outcome == "known" ? "already stored" : "stored";
}

ExitStatus push(const PushFlags& flags) {
  if (flags.paths.empty() && flags.spool.empty()) {
    throw Error("nothing to push: name a report, as in `blaswatch push run.json`");
  }
  RestClient server(flags.server);
  std::vector<fs::path> files;
  for (const fs::path& path : flags.paths) {
    std::ranges::copy(report_files(path), std::back_inserter(files));
  }
  ExitStatus status = ExitStatus::fine;
  if (!flags.spool.empty() && !Spool(server, flags.spool).flush()) {
    status = ExitStatus::could_not;
  }
  for (const fs::path& file : files) {
    try {
      if (is_workload(file)) {
        spdlog::info("{}: {}", escape_terminal(file.string()), push_workload(file, server));
        continue;
      }
      const Pushed pushed = push_file(file, flags, server);
      spdlog::info("{}: {}", escape_terminal(file.string()), describe(pushed));
      fmt::println("{}", escape_terminal(pushed.id));
    } catch (const Error& problem) {
      // One bad report does not hold up the rest, but a server that is down would refuse them all.
      const auto* const failed = dynamic_cast<const RequestFailed*>(&problem);
      if (failed != nullptr && !failed->is_bad_input() && flags.spool.empty()) {
        throw;
      }
      print_error(problem.what());
      status = ExitStatus::could_not;
    }
  }
  return status;
}

}  // namespace

void add_push_command(CLI::App& app) {
  auto flags = std::make_shared<PushFlags>();
  CLI::App& command = *app.add_subcommand("push", "Send reports to a server, and print their ids");
  command.add_option("FILE", flags->paths, "Google Benchmark or nvbench JSON, or folders of it")
      ->type_name("");
  add_set_flag(command, flags->settings);
  add_server_flags(command, flags->server);
  add_spool_flag(command, flags->spool);
  command.footer("Example: blaswatch push run.json --set gpu=H100 --set cuda_version=13.0");
  on_run(command, [flags] { return push(*flags); });
}

}  // namespace blaswatch::cli
