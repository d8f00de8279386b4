#include "core/case.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include "core/case_options.h"
#include "core/case_rules.h"
#include "core/error.h"
#include "core/operation.h"
#include "core/sparse/solver_case.h"
#include "core/text.h"

namespace blaswatch {
namespace {

std::int64_t Case::* size_field(char letter) {
  if (letter == 'm') {
    return &Case::m;
  }
  return letter == 'n' ? &Case::n : &Case::k;
}

bool takes(const Operation& operation, std::string_view option) {
  return option.find(' ') == std::string_view::npos &&
         operation.options.find(' ' + std::string(option) + ' ') != std::string_view::npos;
}

// A case of the operation called `name`, with its routine and type set.
std::optional<Case> find_operation(std::string_view name) {
  for (const Operation& operation : operations()) {
    if (operation.prefixes.empty() && name == operation.name) {
      return Case{.routine = operation.routine};
    }
    if (name.size() > 1 && name.substr(1) == operation.name &&
        operation.prefixes.find(name[0]) != std::string_view::npos) {
      const auto place = std::string_view("sdcz").find(name[0]) + static_cast<size_t>(Type::f32);
      return Case{.routine = operation.routine, .type = static_cast<Type>(place)};
    }
  }
  return std::nullopt;
}

Error unknown_operation(std::string_view name) {
  std::vector<std::string> known;
  for (const Operation& operation : operations()) {
    known.push_back(operation.prefixes.empty()
                        ? std::string(operation.name)
                        : fmt::format("[{}]{}", operation.prefixes, operation.name));
  }
  return Error("no operation is called {}: use {}", name, fmt::join(known, ", "));
}

void read_mode(Case& call, const Operation& operation, std::string_view mode) {
  bool fits = mode.size() == operation.mode.size();
  for (size_t i = 0; fits && i < mode.size(); ++i) {
    const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(mode[i])));
    call.*operation.mode[i].field = letter;
    fits = operation.mode[i].allowed.find(letter) != std::string_view::npos;
  }
  if (!fits) {
    std::vector<std::string> letters;
    for (const ModeLetter& letter : operation.mode) {
      letters.push_back(fmt::format("{} ({})", letter.name, fmt::join(letter.allowed, "/")));
    }
    throw Error("the mode of {} is a letter for {}", operation.name, fmt::join(letters, ", "));
  }
}

void read_sizes(Case& call, const Operation& operation, std::string_view text) {
  const auto sizes = split(text, 'x');
  bool fits = sizes.size() == operation.sizes.size();
  for (size_t i = 0; fits && i < sizes.size(); ++i) {
    const auto size = to_number<std::int64_t>(sizes[i]).value_or(0);
    call.*size_field(operation.sizes[i]) = size;
    fits = size > 0;
  }
  if (!fits) {
    throw Error("the sizes of {} are {}, each a whole number from 1", operation.name,
                fmt::join(operation.sizes, "x"));
  }
}

void read_options(Case& call, const Operation& operation, std::span<const std::string_view> words) {
  std::map<std::string_view, std::string_view> given;
  for (const auto word : words) {
    const auto colon = std::min(word.find(':'), word.size());
    const auto name = trim(word.substr(0, colon));
    if (!takes(operation, name)) {
      throw Error("{} has no option '{}': it takes {}", operation.name, name,
                  fmt::join(split(trim(operation.options), ' '), ", "));
    }
    if (!given.emplace(name, trim(word.substr(std::min(colon + 1, word.size())))).second) {
      throw Error("{} is given twice: keep one", name);
    }
  }
  if (takes(operation, "type") && !given.contains("type")) {
    throw Error("{} needs a type: add one like /type:f16", operation.name);
  }
  for (const CaseOption& option : case_options()) {
    const auto value = given.find(option.name);
    // One matrix is no batch, so these say nothing about it.
    const bool moot =
        call.batch == 1 && (option.name == "batching" || option.name.starts_with("stride"));
    if (value != given.end()) {
      try {
        option.read(call, value->second);
      } catch (const Error& expected) {
        throw Error("{} cannot be '{}': it takes {}", option.name, value->second, expected.what());
      }
    }
    if (value == given.end() || moot) {
      option.reset(call);
    }
  }
}

Case read_case(std::string_view name) {
  const std::string lower = to_lower(name);
  auto words = split(lower, '/');
  std::ranges::transform(words, words.begin(), trim);
  const auto found = find_operation(words[0]);
  if (!found) {
    throw unknown_operation(words[0]);
  }
  if (words.size() < 3) {
    throw Error("write OP/MODE/SIZES, as in sgemm/NN/256x256x256");
  }
  Case call = *found;
  const Operation& operation = operation_of(call.routine);
  read_mode(call, operation, words[1]);
  read_sizes(call, operation, words[2]);
  read_options(call, operation, std::span(words).subspan(3));
  if (!is_complex(call.type)) {  // conjugating a real matrix changes nothing
    call.transa = call.transa == 'C' ? 'T' : call.transa;
    call.transb = call.transb == 'C' ? 'T' : call.transb;
  }
  require_well_formed(call);
  return call;
}

}  // namespace

Case parse_case(std::string_view name) {
  try {
    return read_case(name);
  } catch (const Error& reason) {
    throw Error("'{}' is not a case: {}", name, reason.what());
  }
}

std::optional<Case> try_parse_case(std::string_view name) {
  // Most foreign names end here, without the cost of an exception.
  if (!find_operation(to_lower(trim(name.substr(0, name.find('/')))))) {
    return std::nullopt;
  }
  try {
    return read_case(name);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string name_of(const Case& call) {
  const Operation& operation = operation_of(call.routine);
  std::string name = operation_name(call) + '/';
  for (const ModeLetter& letter : operation.mode) {
    name += call.*letter.field;
  }
  char separator = '/';
  for (const char size : operation.sizes) {
    name += separator + std::to_string(call.*size_field(size));
    separator = 'x';
  }
  std::map<std::string_view, std::string> written;
  for (const CaseOption& option : case_options()) {
    Case plain = call;
    option.reset(plain);
    if ((plain != call || option.name == "type") && takes(operation, option.name)) {
      written[option.name] = option.write(call);
    }
  }
  for (const auto& [option, value] : written) {
    name += fmt::format("/{}:{}", option, value);
  }
  return name;
}

std::string canonical_name(std::string_view name) {
  const auto call = try_parse_case(name);
  return call ? name_of(*call) : canonical_solver_name(name);
}

}  // namespace blaswatch
