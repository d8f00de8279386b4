#include "core/sparse/solver_case.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/byte_size.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Word = std::string_view;

// In the order of their enumerations.
constexpr std::array<Word, 3> kPhases{"analysis", "factorization", "solve"};
constexpr std::array<Word, 5> kKinds{"general", "symmetric", "hermitian", "spd", "hpd"};

// These two throw a phrase that says what is taken.
size_t place_among(std::span<const Word> words, Word value) {
  const auto found = std::ranges::find(words, value);
  if (found == words.end()) {
    throw Error("{}", fmt::join(words, ", "));
  }
  return found - words.begin();
}

std::int64_t number_within(std::int64_t least, std::int64_t most, Word value) {
  const auto number = to_number<std::int64_t>(value);
  if (!number || *number < least || *number > most) {
    throw Error("a number from {} to {}", least, most);
  }
  return *number;
}

struct Option {
  Word name;
  void (*read)(SolverCase&, Word);
  std::string (*write)(const SolverCase&);
};

// Sorted, as in a canonical name.
constexpr std::array kOptions{
    Option{"kind",
           [](SolverCase& c, Word value) {
             c.kind = std::min(static_cast<MatrixKind>(place_among(kKinds, value)),
                               MatrixKind::definite);
           },
           [](const SolverCase& c) {
             const bool is_hpd = c.kind == MatrixKind::definite && c.is_complex;
             return std::string(is_hpd ? kKinds.back() : kKinds.at(static_cast<size_t>(c.kind)));
           }},
    Option{"limit",
           [](SolverCase& c, Word value) {
             c.limit_bytes = parse_bytes(value);
             if (c.limit_bytes == 0) {
               throw Error("a size above 0, like 64MiB");
             }
           },
           [](const SolverCase& c) { return std::to_string(c.limit_bytes); }},
    Option{"matching",
           [](SolverCase& c, Word value) {
             c.uses_matching = place_among(std::array<Word, 2>{"off", "on"}, value) == 1;
           },
           [](const SolverCase& c) { return std::string(c.uses_matching ? "on" : "off"); }},
    Option{"memory",
           [](SolverCase& c, Word value) {
             c.is_hybrid = place_among(std::array<Word, 2>{"device", "hybrid"}, value) == 1;
           },
           [](const SolverCase& c) { return std::string(c.is_hybrid ? "hybrid" : "device"); }},
    Option{"refine",
           [](SolverCase& c, Word value) { c.refinement_steps = number_within(0, 100, value); },
           [](const SolverCase& c) { return std::to_string(c.refinement_steps); }},
    Option{"rhs",
           [](SolverCase& c, Word value) { c.right_hand_sides = number_within(1, 4096, value); },
           [](const SolverCase& c) { return std::to_string(c.right_hand_sides); }},
    Option{"seed", [](SolverCase& c, Word value) { c.seed = number_within(0, INT32_MAX, value); },
           [](const SolverCase& c) { return std::to_string(c.seed); }},
    Option{"type",
           [](SolverCase& c, Word value) {
             c.is_complex = place_among(std::array<Word, 2>{"f64", "c64"}, value) == 1;
           },
           [](const SolverCase& c) { return std::string(c.is_complex ? "c64" : "f64"); }},
};

void read_options(SolverCase& solve, std::span<const Word> words) {
  std::map<std::string, std::string> given;
  for (const Word word : words) {
    const auto colon = word.find(':');
    const std::string name = to_lower(trim(word.substr(0, colon)));
    const std::string value = colon == Word::npos ? "" : to_lower(trim(word.substr(colon + 1)));
    const auto* const option = std::ranges::find(kOptions, name, &Option::name);
    if (option == kOptions.end()) {
      std::array<Word, kOptions.size()> names;
      std::ranges::transform(kOptions, names.begin(), &Option::name);
      throw Error("there is no option '{}': there are {}", name, fmt::join(names, ", "));
    }
    if (!given.emplace(name, value).second) {
      throw Error("{} is given twice: keep one", name);
    }
    try {
      option->read(solve, value);
    } catch (const Error& expected) {
      throw Error("{} cannot be '{}': it takes {}", name, value, expected.what());
    }
  }
  if (solve.limit_bytes > 0 && given["memory"] == "device") {
    throw Error("only hybrid memory takes a limit: write memory:hybrid");
  }
  solve.is_hybrid |= solve.limit_bytes > 0;
  if (solve.kind == MatrixKind::hermitian && !solve.is_complex) {
    solve.kind = MatrixKind::symmetric;
  }
}

SolverCase read_case(Word name, const MatrixFileReader& read_file) {
  auto words = split(trim(name), '/');
  if (words.size() > 3 && words.back().empty()) {
    words.pop_back();
  }
  const auto* const phase = std::ranges::find(kPhases, to_lower(trim(words.at(1))));
  if (words.size() < 3 || phase == kPhases.end()) {
    throw Error("write cudss/PHASE/MATRIX, as in cudss/solve/grid:256x256; the phases are {}",
                fmt::join(kPhases, ", "));
  }
  SolverCase solve{.phase = static_cast<Phase>(phase - kPhases.begin())};
  auto options = words.begin() + 3;
  if (auto matrix = MatrixName::parse(words[2])) {
    solve.matrix = std::move(*matrix);
  } else if (read_file) {  // a path, which runs up to the options
    const auto is_plain = [](Word word) { return word.find(':') == Word::npos; };
    options = std::find_if(words.rbegin(), words.rend() - 3, is_plain).base();
    read_file(fmt::to_string(fmt::join(words.begin() + 2, options, "/")), solve);
  } else {
    throw Error(
        "'{}' is no matrix: write grid:256x256, random:4096x4, or the name that "
        "`blaswatch cases` gives a file",
        words[2]);
  }
  read_options(solve, {options, words.end()});
  return solve;
}

}  // namespace

bool is_solver_name(std::string_view name) {
  const auto slash = name.find('/');
  return slash != Word::npos && to_lower(trim(name.substr(0, slash))) == "cudss";
}

bool are_solver_names(std::span<const std::string> names) {
  const auto solver = std::ranges::find_if(names, is_solver_name);
  const auto other = std::ranges::find_if_not(names, is_solver_name);
  if (solver != names.end() && other != names.end()) {
    throw Error("{} and {} are cases of different libraries: measure cuDSS in a run of its own",
                *other, *solver);
  }
  return solver != names.end();
}

SolverCase parse_solver_case(std::string_view name, const MatrixFileReader& read_file) {
  if (!is_solver_name(name)) {
    throw Error("'{}' is not a case of cuDSS: write one like cudss/solve/grid:256x256", name);
  }
  try {
    return read_case(name, read_file);
  } catch (const Error& reason) {
    throw Error("'{}' is not a case: {}", name, reason.what());
  }
}

std::optional<SolverCase> try_parse_solver_case(std::string_view name) {
  try {
    return is_solver_name(name) ? std::optional(read_case(name, {})) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string name_of(const SolverCase& solve) {
  std::string name = fmt::format("cudss/{}/{}", name_of(solve.phase), solve.matrix.text());
  for (const Option& option : kOptions) {
    if (const std::string value = option.write(solve); value != option.write({})) {
      name += fmt::format("/{}:{}", option.name, value);
    }
  }
  return name;
}

std::string_view name_of(Phase phase) { return kPhases.at(static_cast<size_t>(phase)); }

std::string canonical_solver_name(std::string_view name) {
  const auto solve = try_parse_solver_case(name);
  return solve ? name_of(*solve) : std::string(name);
}

}  // namespace blaswatch
