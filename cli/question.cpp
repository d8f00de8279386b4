#include "cli/question.h"

#include <filesystem>

#include "cli/answer.h"
#include "cli/flags.h"
#include "core/suite.h"
#include "core/text.h"

namespace blaswatch::cli {

void add_question_flags(CLI::App& command, Question& question) {
  command
      .add_option("--workload", question.workload,
                  "Judge by the time of these calls: a file, or a name stored on the server")
      ->type_name("W");
  add_metric_flag(command, question.metric);
  add_threshold_flag(command, question.threshold);
  command.add_option("--limit", question.limit, "List only the worst cases; all are judged")
      ->type_name("N");
  add_format_flag(command, question.format);
  add_server_flags(command, question.server);
}

std::string ask(const Question& question, std::string_view path, Query query) {
  RestClient server(question.server);
  if (question.metric != Metric::time) {
    query.emplace_back("metric", name_of(question.metric));
  }
  if (question.threshold) {
    query.emplace_back("threshold", fmt::to_string(*question.threshold));
  }
  if (question.limit) {
    query.emplace_back("limit", fmt::to_string(*question.limit));
  }
  if (names_a_file(question.workload)) {
    std::string text = read_file(question.workload);
    parse_suite(text, question.workload);  // so that an error names the file
    return server.send("POST", path, std::move(text), "text/plain", query);
  }
  if (!question.workload.empty()) {
    query.emplace_back("workload", question.workload);
  }
  return server.get(path, query);
}

bool names_a_file(const std::string& word) {
  std::error_code absent;
  const auto status = std::filesystem::status(word, absent);
  if (std::filesystem::exists(status) && !std::filesystem::is_directory(status)) {
    return true;
  }
  return word.find('=') == std::string::npos &&
         (word.find('/') != std::string::npos || word.ends_with(".json") || word.ends_with(".gz"));
}

}  // namespace blaswatch::cli
