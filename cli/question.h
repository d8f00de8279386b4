#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/commands.h"
#include "collector/rest_client.h"
#include "render/render.h"

namespace blaswatch::cli {

// The flags that `compare` and `upgrade` share.
struct Question {
  std::string workload;
  Metric metric = Metric::time;
  std::optional<double> threshold;
  std::optional<size_t> limit;
  Format format = Format::text;
  ServerAddress server;
};

void add_question_flags(CLI::App& command, Question& question);

// The server's JSON. A workload that is a file here goes with the request; any other is the name of
// one that the server stores.
std::string ask(const Question& question, std::string_view path, Query query);

// Whether a word that may also be a name on the server is meant as a file, there or not.
bool names_a_file(const std::string& word);

}  // namespace blaswatch::cli
