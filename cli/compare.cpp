#include "analysis/compare.h"

#include <filesystem>
#include <future>
#include <memory>

#include "cli/answer.h"
#include "cli/flags.h"
#include "cli/question.h"
#include "cli/saved_runs.h"
#include "core/error.h"
#include "core/report_file.h"
#include "core/report_parts.h"
#include "core/text.h"
#include "render/json.h"

namespace blaswatch::cli {
namespace {

struct CompareFlags {
  std::string base;
  std::string next;
  Context settings;
  Question question;
};

CompareOptions options_of(const Question& question) {
  CompareOptions options{
      .metric = question.metric,
      .threshold = question.threshold.value_or(rules_of(question.metric).threshold),
      .limit = question.limit};
  if (!question.workload.empty()) {
    options.workload = load_suite({question.workload});
  }
  return options;
}

Comparison compare_files(const CompareFlags& flags) {
  const CompareOptions options = options_of(flags.question);
  const auto read = [&](const std::string& path) {
    auto runs = read_runs({&path, 1}, flags.settings);
    if (runs.size() > 1) {
      throw Error(
          "{} holds {} runs: name a file or a folder of one, or compare each with the "
          "first by `blaswatch show`",
          path, runs.size());
    }
    return std::move(runs.front());
  };
  auto next = std::async(std::launch::async, read, flags.next);  // reading is most of the time
  const Parts base = read(flags.base);
  return compare_parts(base, next.get(), options);
}

bool is_a_folder(const std::string& word) {
  std::error_code absent;
  return std::filesystem::is_directory(word, absent);
}

Comparison compare_either(const CompareFlags& flags) {
  const bool base_is_file = names_a_file(flags.base);
  const bool next_is_file = names_a_file(flags.next);
  if ((base_is_file || is_a_folder(flags.base)) && (next_is_file || is_a_folder(flags.next))) {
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

struct ShowFlags {
  std::vector<std::string> paths;
  Question question;
};

void show_runs(const std::vector<Parts>& runs, const Question& question) {
  if (runs.size() == 1) {
    const Report whole = joined(runs.front());
    print_reports({&whole, 1}, {}, question.format);
    return;
  }
  std::vector<Comparison> comparisons;
  for (const Parts& next : std::span(runs).subspan(1)) {
    comparisons.push_back(compare_parts(runs.front(), next, options_of(question)));
  }
  print_comparisons(comparisons, question.format);
}

std::optional<SavedAnswer> saved_answer_in(const std::vector<std::string>& paths) {
  std::error_code absent;
  return paths.size() == 1 && std::filesystem::is_regular_file(paths.front(), absent)
             ? parse_saved_answer(read_file(paths.front(), kMostReportBytes))
             : std::nullopt;
}

ExitStatus show(const ShowFlags& flags) {
  std::vector<Parts> runs;
  try {
    runs = read_runs(flags.paths);
  } catch (const Error&) {
    const auto saved = saved_answer_in(flags.paths);
    if (!saved) {
      throw;
    }
    const auto text_of = [&](const auto& answer) {
      return render(answer, flags.question.format, wants_colour(stdout));
    };
    fmt::print("{}", std::visit(text_of, *saved));
    return ExitStatus::fine;
  }
  show_runs(runs, flags.question);
  return ExitStatus::fine;
}

void add_show_command(CLI::App& app) {
  auto flags = std::make_shared<ShowFlags>();
  CLI::App& command =
      *app.add_subcommand("show", "Print saved reports, or a saved answer, as run did");
  command
      .add_option(
          "FILE", flags->paths,
          "A report, a folder of them, or what --format json printed. Of several runs, each "
          "is compared with the first")
      ->type_name("")
      ->required();
  add_metric_flag(command, flags->question.metric);
  add_threshold_flag(command, flags->question.threshold);
  add_format_flag(command, flags->question.format);
  command.footer(
      "Examples:\n  blaswatch show run.json\n  blaswatch show verdict.json --format markdown");
  on_run(command, [flags] { return show(*flags); });
}

}  // namespace

void add_compare_command(CLI::App& app) {
  auto flags = std::make_shared<CompareFlags>();
  CLI::App& command =
      *app.add_subcommand("compare", "Compare two report files, or two selections on a server");
  command
      .add_option("BASE", flags->base,
                  "A report, a folder of shards, a run's id, or key=value,... such as cuda=12.8")
      ->type_name("")
      ->required();
  command.add_option("NEW", flags->next, "The same, for what is judged")->type_name("")->required();
  add_question_flags(command, flags->question);
  add_set_flag(command, flags->settings);
  command.footer(
      "Example: blaswatch compare old.json new.json --threshold 2%\n"
      "Example: blaswatch compare gpu=H100,cuda=13.0 gpu=H200,cuda=13.0");
  on_run(command, [flags] { return print_answer(compare_either(*flags), flags->question.format); });
  add_show_command(app);
}

}  // namespace blaswatch::cli
