#pragma once

#include <filesystem>

#include "cli/commands.h"
#include "collector/server_address.h"
#include "core/report.h"

// Flags that several commands have. Each writes to its last argument, which must outlive parsing.
namespace blaswatch::cli {

// --server (or BLASWATCH_SERVER), --ca-file (or BLASWATCH_CA_FILE) and BLASWATCH_TOKEN. The url
// stays empty if none is named; a RestClient then says how to name one.
void add_server_flags(CLI::App& command, ServerAddress& server);
void add_spool_flag(CLI::App& command, std::filesystem::path& folder);
// --set key=value, any number of times, for override_context().
void add_set_flag(CLI::App& command, Context& settings);

// A CLI::Range of real numbers, which would let "nan" through.
CLI::Validator between(double least, double most);

}  // namespace blaswatch::cli
