#pragma once

#include <span>
#include <string>

#include "cli/commands.h"

// Shell completion. The scripts in completions/ know no command or flag: they ask the program.
namespace blaswatch::cli {

// `blaswatch completion SHELL` prints that shell's script.
void add_completion_command(CLI::App& app);

// Answers `blaswatch __complete WORD...`, whose last word is the one being typed. The first line is
// `files` if file names fit there too, else `words`. Then come lines of word, tab, description.
void print_completions(const CLI::App& app, std::span<const std::string> words);

}  // namespace blaswatch::cli
