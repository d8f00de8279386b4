#include "analysis/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "analysis/release.h"
#include "core/case.h"
#include "core/sparse/solver_case.h"

namespace blaswatch {
namespace {

std::string flag_of_run(const Context& context) {
  const auto library = value_of(context, key::kBlasLibrary);
  if (library.empty() && context.contains(key::kProgram)) {
    return "";  // it calls none, and would refuse one
  }
  for (const auto of : {VersionQuery::Of::cublas, VersionQuery::Of::cudss}) {
    if (const auto version = version_of(context, of)) {
      return library_flag({.of = of, .version = *version});
    }
  }
  if (is_cublas(context) || is_cudss(context)) {
    return "";
  }
  // `cpu` takes OpenBLAS wherever there is one.
  const auto path = value_of(context, key::kBlasPath);
  return fmt::format(" --lib {}", library != "openblas" && is_shell_word(path) ? path : "cpu");
}

}  // namespace

bool is_shell_word(std::string_view text) {
  return !text.empty() && !text.starts_with('-') && std::ranges::all_of(text, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./:").find(c) != std::string_view::npos;
  });
}

std::string library_flag(const VersionQuery& release) {
  return fmt::format(" --lib {}:{}", release.prefix(), release.version.text());
}

std::string library_flags(const Context& base, const Context& next) {
  const std::string before = flag_of_run(base);
  const std::string after = flag_of_run(next);
  return before == after ? after : before + after;
}

std::string command_to_measure(std::span<const std::string_view> cases, std::string_view flags) {
  std::string names;
  for (const std::string_view name : cases | std::views::take(kMostCasesInCommand)) {
    if (const auto call = try_parse_case(name)) {
      names += ' ' + name_of(*call);
    } else if (const auto solve = try_parse_solver_case(name)) {
      names += ' ' + name_of(*solve);
    }
  }
  return names.empty() ? "" : "blaswatch run" + names.append(flags);
}

}  // namespace blaswatch
