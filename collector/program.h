#pragma once

#include <map>
#include <string>
#include <vector>

namespace blaswatch {

struct ProgramRun {
  bool started = false;  // false if there is no such program
  int status = -1;
  std::string output;  // stdout and stderr
};

// Runs a program to its end, found on PATH, without a shell.
ProgramRun run_program(const std::vector<std::string>& command,
                       const std::map<std::string, std::string>& environment = {});

// "Segmentation fault", from a status as the shell gives it: 128 and the number of a signal.
std::string describe_end(int status);

}  // namespace blaswatch
