// The commands that work on the database file itself, whether or not a server has it open.
#include <fmt/format.h>

#include <memory>

#include "cli/commands.h"
#include "core/date.h"
#include "server/serve.h"
#include "server/store/backup.h"
#include "server/store/export.h"
#include "server/store/store.h"
#include "server/store/tokens.h"

namespace blaswatch::cli {
namespace {

struct Arguments {
  std::string database = ServeOptions().database;
  std::string target;
  std::string role;
};

void add_database_flag(CLI::App& command, Arguments& arguments) {
  command.add_option("--db", arguments.database, "The server's database")
      ->type_name("FILE")
      ->capture_default_str();
}

}  // namespace

void add_token_command(CLI::App& app) {
  auto given = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("token", "Make, list and revoke a server's tokens");
  command.require_subcommand(1);
  command.fallthrough();
  add_database_flag(command, *given);
  command.footer(
      "Examples:\n  blaswatch token create nightly --role write --db blaswatch.db\n"
      "  blaswatch token list --db blaswatch.db\n  blaswatch token revoke nightly --db "
      "blaswatch.db");

  CLI::App& create = *command.add_subcommand("create", "Print a new token, this once");
  add_database_flag(create, *given);
  create.add_option("NAME", given->target, "Who or what will hold it")->required();
  create.add_option("--role", given->role, "read, write (also push and triage) or admin")
      ->type_name("read|write|admin")
      ->required();
  on_run(create, [given] {
    const Role role = parse_role(given->role);
    const bool is_new = !std::filesystem::exists(given->database);
    Store store(given->database, is_new ? Db::Access::create : Db::Access::write);
    fmt::println("{}", store.write([&](Db& db) { return add_token(db, given->target, role); }));
    if (is_new) {
      fmt::println(stderr, "{} is a new database: the token works only on a server of that file",
                   given->database);
    }
    return ExitStatus::fine;
  });

  CLI::App& list = *command.add_subcommand("list", "Print each token's name, role and date");
  add_database_flag(list, *given);
  on_run(list, [given] {
    for (const TokenHolder& holder : Store(given->database, Db::Access::write).read(list_tokens)) {
      fmt::println("{:24} {:6} {}", holder.name, name_of(holder.role), format_date(holder.created));
    }
    return ExitStatus::fine;
  });

  CLI::App& revoke = *command.add_subcommand("revoke", "End a token, at once");
  add_database_flag(revoke, *given);
  revoke.add_option("NAME", given->target, "As `token list` prints it")->required();
  on_run(revoke, [given] {
    Store(given->database, Db::Access::write).write([&](Db& db) {
      revoke_token(db, given->target);
    });
    return ExitStatus::fine;
  });
}

void add_backup_command(CLI::App& app) {
  auto given = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("backup", "Copy a server's database, also while it serves");
  add_database_flag(command, *given);
  command.add_option("COPY,--out", given->target, "The file to write")->required();
  command.footer(
      "To restore it: blaswatch serve --db COPY\n"
      "Example: blaswatch backup --db blaswatch.db /backups/blaswatch.db");
  on_run(command, [given] {
    back_up(given->database, given->target);
    fmt::println("Copied {} to {}", given->database, given->target);
    return ExitStatus::fine;
  });
}

void add_export_command(CLI::App& app) {
  auto given = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("export", "Write every run of a server as a report");
  add_database_flag(command, *given);
  command.add_option("FOLDER,--out", given->target, "A new or empty folder")->required();
  command.footer(
      "To fill another server: blaswatch push FOLDER\n"
      "Example: blaswatch export --db blaswatch.db exported");
  on_run(command, [given] {
    const Exported count = export_runs(given->database, given->target);
    fmt::println("Wrote {} reports and {} workloads to {}", count.reports, count.workloads,
                 given->target);
    return ExitStatus::fine;
  });
}

}  // namespace blaswatch::cli
