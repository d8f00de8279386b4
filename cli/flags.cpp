#include "cli/flags.h"

#include <cmath>
#include <cstdlib>

#include "core/context.h"
#include "core/environment.h"

namespace blaswatch::cli {

void add_server_flags(CLI::App& command, ServerAddress& server) {
  command.add_option("--server", server.url, "The server; BLASWATCH_TOKEN holds the token")
      ->type_name("URL")
      ->envname("BLASWATCH_SERVER");
  command.add_option("--ca-file", server.ca_file, "Trust these certificates, not the system's")
      ->type_name("PEM")
      ->envname("BLASWATCH_CA_FILE");
  // No flag takes it, as every user of the machine can read a command line.
  server.token = environment_value("BLASWATCH_TOKEN");
}

void add_spool_flag(CLI::App& command, std::filesystem::path& folder) {
  command
      .add_option("--spool", folder,
                  "Keep a report here if the server cannot take it, and send it next time")
      ->type_name("DIR")
      ->envname("BLASWATCH_SPOOL");
}

void add_set_flag(CLI::App& command, Context& settings) {
  command
      .add_option_function<std::vector<std::string>>(
          "--set", [&settings](const auto& words) { settings = parse_settings(words); },
          "Set a key of the context, such as gpu, cuda_version, date, track or a tag of yours")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

CLI::Validator between(double least, double most) {
  const auto refuse_nan = [](const std::string& text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
  };
  return (CLI::Range(least, most) & CLI::Validator(refuse_nan, "")).description("");
}

}  // namespace blaswatch::cli
