#pragma once

#include <span>
#include <string>
#include <string_view>

namespace blaswatch {

// command_to_measure(), for cases that may be the benchmarks of a user's `program`. Where they are
// many, or a name is not safe in a shell, the command measures the whole program.
std::string command_to_measure_in(std::string_view program, std::span<const std::string_view> cases,
                                  std::string_view flags);

}  // namespace blaswatch
