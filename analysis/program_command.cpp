#include "analysis/program_command.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/command.h"

namespace blaswatch {

std::string command_to_measure_in(std::string_view program, std::span<const std::string_view> cases,
                                  std::string_view flags) {
  if (program.empty()) {
    return command_to_measure(cases, flags);
  }
  if (!is_shell_word(program)) {
    return {};
  }
  const bool names_cases =
      cases.size() <= kMostCasesInCommand && std::ranges::all_of(cases, is_shell_word);
  return fmt::format("blaswatch run {}--exec {}{}",
                     names_cases ? fmt::format("{} ", fmt::join(cases, " ")) : "", program, flags);
}

}  // namespace blaswatch
