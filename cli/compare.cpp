#include "analysis/compare.h"

#include <spdlog/spdlog.h>

#include <future>
#include <memory>

#include "cli/answer.h"
#include "cli/flags.h"
#include "cli/question.h"
#include "core/context.h"
#include "core/date.h"
#include "core/report_file.h"
#include "render/json.h"

namespace blaswatch::cli {
namespace {

struct CompareFlags {
  std::string base;
  std::string next;
  Context settings;
  Question question;
};

Comparison compare_files(const CompareFlags& flags) {
  const Question& question = flags.question;
  CompareOptions options{
      .metric = question.metric,
      .threshold = question.threshold.value_or(rules_of(question.metric).threshold),
      .limit = question.limit};
  if (!question.workload.empty()) {
    options.workload = load_suite({question.workload});
  }
  const auto read = [&](const std::string& path) {
    Report report = read_report(path);
    override_context(report.context, flags.settings);
    if (const auto date = value_of(report.context, key::kDate);
        !date.empty() && !parse_date(date)) {
      spdlog::warn("{:?}: cannot read the date {:?} in just one way, so it is left out", path,
                   date);
    }
    return report;
  };
  auto next = std::async(std::launch::async, read, flags.next);  // reading is most of the time
  const Report base = read(flags.base);
  return compare(base, next.get(), options);
}

Comparison compare_either(const CompareFlags& flags) {
  const bool base_is_file = names_a_file(flags.base);
  const bool next_is_file = names_a_file(flags.next);
  if (base_is_file && next_is_file) {
    return compare_files(flags);
  }
  const std::string& selector = base_is_file ? flags.next : flags.base;
  if (base_is_file || next_is_file) {
    throw Error("there is no file '{}': name two files, or push the other and name two selectors",
                selector);
  }
  if (flags.question.server.url.empty()) {
    throw Error("there is no file '{}': to ask a server, pass --server URL or set BLASWATCH_SERVER",
                selector);
  }
  if (!flags.settings.empty()) {
    throw Error("--set is for files: put key=value in the selectors instead");
  }
  return parse_comparison(
      ask(flags.question, "/compare", {{"base", flags.base}, {"new", flags.next}}));
}

}  // namespace

void add_compare_command(CLI::App& app) {
  auto flags = std::make_shared<CompareFlags>();
  CLI::App& command =
      *app.add_subcommand("compare", "Compare two report files, or two selections on a server");
  command
      .add_option("BASE", flags->base, "A report, a run's id, or key=value,... such as cuda=12.8")
      ->type_name("")
      ->required();
  command.add_option("NEW", flags->next, "The same, for what is judged")->type_name("")->required();
  add_question_flags(command, flags->question);
  add_set_flag(command, flags->settings);
  command.footer(
      "Example: blaswatch compare old.json new.json --threshold 2%\n"
      "Example: blaswatch compare gpu=H100,cuda=13.0 gpu=H200,cuda=13.0");
  on_run(command, [flags] { return print_answer(compare_either(*flags), flags->question.format); });
}

}  // namespace blaswatch::cli
