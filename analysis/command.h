#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/report.h"
#include "core/version.h"

// The commands that answers offer. Only parsed versions, canonical names and plain words go in, so
// they are safe in a shell.
namespace blaswatch {

inline constexpr size_t kMostCasesInCommand = 12;

// Whether it needs no quoting, and is no flag.
bool is_shell_word(std::string_view text);

// " --lib cuda:13.0"
std::string library_flag(const VersionQuery& release);
// " --lib cublas:12.8.4.1 --lib cublas:13.1.0.3", or one flag if both runs had the same library.
std::string library_flags(const Context& base, const Context& next);

// "blaswatch run CASE... FLAGS" for the first few, or empty if it can measure none of them.
std::string command_to_measure(std::span<const std::string_view> cases, std::string_view flags);

}  // namespace blaswatch
