#include "server/serve.h"

#include <cstdlib>
#include <memory>

#include "cli/commands.h"
#include "cli/flags.h"

namespace blaswatch::cli {

void add_serve_command(CLI::App& app) {
  auto options = std::make_shared<ServeOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Serve the REST API and the dashboard");
  command.add_option("--db", options->database, "The database, which is made if need be")
      ->type_name("FILE")
      ->capture_default_str();
  command.add_option("--listen", options->listen.address, "Port 0 takes any free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_flag("--public-read", options->public_read, "Let anyone read without a token");
  CLI::Option* certificate =
      command
          .add_option("--tls-cert", options->listen.tls_certificate, "Serve HTTPS with this chain")
          ->type_name("PEM");
  command.add_option("--tls-key", options->listen.tls_key, "The certificate's private key")
      ->type_name("PEM")
      ->needs(certificate);
  certificate->needs("--tls-key");
  command
      .add_option("--path-prefix", options->path_prefix,
                  "A prefix that a reverse proxy leaves in the path, such as /blaswatch")
      ->type_name("PATH");
  command
      .add_option("--client-timeout", options->listen.patience_s,
                  "How long a client may stall within a request")
      ->type_name("SECONDS")
      ->check(between(0.1, 3600))
      ->capture_default_str();
  command.footer(
      "The admin token is BLASWATCH_TOKEN, or else made in FILE.token.\n"
      "Example: blaswatch serve --db /var/lib/blaswatch/blaswatch.db --listen 127.0.0.1:8080");
  on_run(command, [options] {
    // Never a flag, which other users of the machine could read.
    if (const char* token = std::getenv("BLASWATCH_TOKEN")) {
      options->admin_token = token;
    }
    serve(*options);
    return ExitStatus::fine;
  });
}

}  // namespace blaswatch::cli
