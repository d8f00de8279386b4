#include "collector/program.h"

#include <cstring>
#include <reproc++/run.hpp>

namespace blaswatch {

ProgramRun run_program(const std::vector<std::string>& command,
                       const std::map<std::string, std::string>& environment) {
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::pipe;
  options.env.extra = environment;
  ProgramRun run;
  const auto [status, problem] = reproc::run(command, options, reproc::sink::string(run.output),
                                             reproc::sink::string(run.output));
  run.started = !problem;
  run.status = status;
  return run;
}

std::string describe_end(int status) {
  if (status > 128) {
    return strsignal(status - 128);  // NOLINT(concurrency-mt-unsafe): constant for real signals
  }
  return "the process ended with status " + std::to_string(status);
}

}  // namespace blaswatch
