#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.h"

namespace blaswatch::exec {

using Environment = std::map<std::string, std::string>;  // laid over our own

struct Invocation {
  std::vector<std::string> command;
  Environment environment;
  double patience_s = 0;
  std::filesystem::path progress;  // each time that this file grows, the patience starts anew
};

// The last words of one that never started.
inline constexpr std::string_view kNoSuchProgram =
    "there is no such program, or it is not executable";

struct Ending {
  std::optional<Failure> failure;  // crashed, which is any status but 0, or timeout
  bool interrupted = false;
  std::string output;
  std::string last_words;  // its last line on stderr

  // How it failed, with its last words.
  [[nodiscard]] std::string explanation() const;
};

// Runs a program until it ends, outlasts its patience, or InterruptWatch sees Ctrl-C. Whatever it
// has started ends with it, as a user's program may be a script around the real one.
Ending run_watched(const Invocation& invocation);

}  // namespace blaswatch::exec
