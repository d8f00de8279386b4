#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "cli/commands.h"
#include "collector/job.h"
#include "collector/server_address.h"

// The server's half of `blaswatch run`.
namespace blaswatch::cli {

struct NightlyOptions {
  ServerAddress server;
  std::filesystem::path spool;
  std::string fail_on = "open";

  [[nodiscard]] bool wanted() const { return !server.url.empty(); }
};

void add_fail_on_flag(CLI::App& command, NightlyOptions& options);
// The states of the alerts that count as findings, as the server takes them.
const std::string& failing_states_of(const NightlyOptions& options);

// --server, --spool and --fail-on.
void add_nightly_options(CLI::App& command, NightlyOptions& options);

using MeasureOnDevice = std::function<Report(int device, const std::vector<std::string>& cases)>;

// Sends what was spooled earlier and the reports of `models`, and has the first library's suspect
// cases measured again where they were measured. Gives how each model stands against its history. A
// report that the server does not take is kept in the spool, and that is thrown as an Error.
std::vector<Comparison> push_and_judge(const NightlyOptions& options,
                                       std::span<const ModelShares> models,
                                       const MeasureOnDevice& measure_again);

// The verdict, or `safe` where --fail-on excuses it. It excuses findings, never an unknown.
Verdict gate(const NightlyOptions& options, Verdict verdict);

}  // namespace blaswatch::cli
