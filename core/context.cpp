#include "core/context.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "core/date.h"
#include "core/report_limits.h"
#include "core/text.h"
#include "core/version.h"

namespace blaswatch {
namespace {

using ShortKey = std::pair<std::string_view, std::string_view>;
constexpr std::array<ShortKey, 4> kShortKeys{{{"cuda", key::kCudaVersion},
                                              {"cublas", key::kBlasVersion},
                                              {"driver", key::kDriverVersion},
                                              {"host", key::kHostName}}};

void check_key(std::string_view name) {
  require_at_most(name.size(), kMostNameBytes, "bytes in a context key");
  const auto fits = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  if (name.empty() || !std::ranges::all_of(name, fits)) {
    throw Error("{:?} is not a context key: use letters, digits, '_', '-' and '.'", name);
  }
  if (name == key::kFormat || name == "json_schema_version") {
    throw Error("{} describes the file and cannot be set: leave it out", name);
  }
}

void check_value(std::string_view name, std::string_view value) {
  require_at_most(value.size(), kMostContextValueBytes, "bytes in a context value");
  if (std::ranges::any_of(value, [](unsigned char c) { return std::iscntrl(c) != 0; })) {
    throw Error("{} cannot be {:?}: leave out the control characters", name, value);
  }
  if (name == key::kDate && !parse_date(value)) {
    throw Error("'{}' is not a date: write one like 2027-01-31 or 2027-01-31T22:00:00Z", value);
  }
  const bool is_version =
      name == key::kCudaVersion || name == key::kBlasVersion || name == key::kDriverVersion;
  if (is_version && !Version::parse(value)) {
    throw Error("{} cannot be '{}': write numbers and dots, like 13.0.2", name, value);
  }
}

void fill_in_release(Context& context) {
  const auto library = value_of(context, key::kBlasLibrary);
  const auto version = Version::parse(value_of(context, key::kBlasVersion));
  const auto release = version ? release_of_cublas(*version) : std::nullopt;
  if (release && (library.empty() || library == kCublas)) {
    context.emplace(key::kBlasLibrary, kCublas);
    context.emplace(key::kCudaVersion, release->cuda.text());
  }
}

}  // namespace

std::string_view full_context_key(std::string_view name) {
  const auto* const found = std::ranges::find(kShortKeys, name, &ShortKey::first);
  return found == kShortKeys.end() ? name : found->second;
}

Context parse_settings(std::span<const std::string> words) {
  Context settings;
  for (const std::string_view word : words) {
    const auto equals = word.find('=');
    if (equals == std::string_view::npos) {
      throw Error("{:?} sets nothing: write key=value, like cuda_version=13.0", word);
    }
    settings[std::string(full_context_key(trim(word.substr(0, equals))))] =
        trim(word.substr(equals + 1));
  }
  Context trial;
  override_context(trial, settings);
  return settings;
}

void override_context(Context& context, const Context& settings) {
  Context checked;
  for (const auto& [given, value] : settings) {
    const auto name = full_context_key(given);
    check_key(name);
    if (!trim(value).empty()) {
      check_value(name, trim(value));
    }
    checked[std::string(name)] = trim(value);
  }
  // The file's toolkit went with the file's library.
  const auto library = value_of(checked, key::kBlasVersion);
  const auto library_in_file = value_of(context, key::kBlasVersion);
  if (!library.empty() && !library_in_file.empty() && library != library_in_file) {
    context.erase(key::kCudaVersion);
  }
  for (const auto& [name, value] : checked) {
    if (value.empty()) {
      context.erase(name);
    } else {
      context[name] = value;
    }
  }
  fill_in_release(context);
  require_at_most(context.size(), kMostContextKeys, "context keys");
}

}  // namespace blaswatch
