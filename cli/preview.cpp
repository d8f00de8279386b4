#include "cli/preview.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "collector/library_choice.h"
#include "collector/worker.h"
#include "core/error.h"

namespace blaswatch::cli {

void add_preview_flag(CLI::App& command, std::vector<std::string>& words) {
  command
      .add_option("--preview", words,
                  "Compare this library with the first too, but never fail for it: newest, say")
      ->allow_extra_args(false)
      ->type_name("LIB");
}

std::vector<std::string> add_previews(const std::vector<std::string>& words, int device,
                                      MeasurementPlan& plan) {
  std::vector<std::string> notes;
  for (const std::string& word : words) {
    try {
      const std::string library = choose_libraries({word}, plan.cases).front();
      if (std::ranges::find(plan.libraries, library) != plan.libraries.end()) {
        throw Error("that is {}, which is measured anyway", library);
      }
      const Worker trial(library, device);
      plan.libraries.push_back(library);
    } catch (const Error& problem) {
      notes.push_back(fmt::format("No preview of {}: {}.", word, problem.what()));
      spdlog::warn("{}", notes.back());
    }
  }
  return notes;
}

}  // namespace blaswatch::cli
