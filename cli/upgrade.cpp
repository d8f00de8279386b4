#include <memory>

#include "cli/answer.h"
#include "cli/question.h"
#include "core/version.h"
#include "render/json.h"

namespace blaswatch::cli {
namespace {

struct UpgradeFlags {
  std::string from;
  std::string to;
  std::string gpu;
  std::string program;
  Question question;
};

ExitStatus upgrade(const UpgradeFlags& flags) {
  // A slip in a version is told at once, even if the server is down.
  VersionQuery::parse(flags.from);
  VersionQuery::parse(flags.to);
  Query query{{"from", flags.from}, {"to", flags.to}};
  if (!flags.gpu.empty()) {
    query.emplace_back("gpu", flags.gpu);
  }
  if (!flags.program.empty()) {
    query.emplace_back("program", flags.program);
  }
  return print_answer(parse_upgrade_answer(ask(flags.question, "/upgrade", std::move(query))),
                      flags.question.format);
}

}  // namespace

void add_upgrade_command(CLI::App& app) {
  auto flags = std::make_shared<UpgradeFlags>();
  CLI::App& command = *app.add_subcommand("upgrade", "Ask a server whether an upgrade is safe");
  command
      .add_option("--from", flags->from,
                  "What you run now: 12.8, cublas:12.8.4.1, cudss:0.5 or driver:570")
      ->type_name("V")
      ->required();
  command.add_option("--to", flags->to, "What you would run")->type_name("V")->required();
  command.add_option("--gpu", flags->gpu, "A word of a GPU's name; every GPU by default")
      ->type_name("G");
  command
      .add_option("--program", flags->program,
                  "Judge your own benchmarks, as run --exec pushed them")
      ->type_name("NAME");
  add_question_flags(command, flags->question);
  command.footer("Example: blaswatch upgrade --from 12.8 --to 13.0 --gpu H100");
  on_run(command, [flags] { return upgrade(*flags); });
}

}  // namespace blaswatch::cli
