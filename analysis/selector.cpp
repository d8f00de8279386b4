#include "analysis/selector.h"

#include <fmt/ranges.h>

#include <algorithm>

#include <cctype>
#include <iterator>
#include <set>
#include <unordered_map>

#include "analysis/release.h"
#include "core/context.h"
#include "core/error.h"
#include "core/text.h"

namespace blaswatch {
namespace {

using Of = VersionQuery::Of;
using Term = Selector::Term;

constexpr std::string_view kId = "id";

// The version that a term asks for, if it does.
std::optional<VersionQuery> query_of(const Term& term, const Selector& selector) {
  const bool of_cudss = std::ranges::any_of(selector.terms, [](const Term& other) {
    return other.key == key::kBlasLibrary && other.value == kCudss;
  });
  const auto version = Version::parse(term.value);
  for (const Of of : {Of::cuda, of_cudss ? Of::cudss : Of::cublas, Of::driver}) {
    if (version && VersionQuery{.of = of}.context_key() == term.key) {
      return VersionQuery{.of = of, .version = *version};
    }
  }
  return std::nullopt;
}

// A release of cuDSS takes two.
std::vector<Term> parse_terms(std::string_view text) {
  const auto equals = text.find('=');
  const auto name = trim(text.substr(0, equals));
  if (equals == std::string_view::npos) {
    // A whole number is a run's id, not a version.
    if (const auto query = VersionQuery::try_parse(name); query && !to_number<int>(name)) {
      return Selector::of(*query).terms;
    }
    return {{.key = std::string(kId), .value = std::string(name)}};
  }
  const std::string value(trim(text.substr(equals + 1)));
  const std::string lower = to_lower(name);
  if (const auto kind = VersionQuery::try_parse(lower + ":0")) {
    const auto version = Version::parse(value);
    if (!version) {
      throw Error("'{}' is not a version: write one like {}={}", value, lower,
                  kind->of == Of::cudss ? "0.7" : "13.0");
    }
    return Selector::of({.of = kind->of, .version = *version}).terms;
  }
  const auto full = full_context_key(lower);
  return {{.key = std::string(full != lower || lower == key::kGpu ? full : name), .value = value}};
}

std::vector<std::string> words_of(std::string_view name) {
  std::string spaced = to_lower(name);
  std::ranges::replace_if(spaced, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  std::vector<std::string> words;
  for (const auto word : split(spaced, ' ')) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  std::ranges::sort(words);
  return words;
}

void keep_matching(RunHeads& runs, const Term& term, const Selector& selector,
                   const RunHeads& all) {
  const auto keep = [&](auto matches) { std::erase_if(runs, std::not_fn(matches)); };
  if (term.key == kId) {
    keep([&](const RunHead* run) {
      return run->id == term.value || value_of(run->context, key::kRunId) == term.value;
    });
  } else if (term.key == key::kGpu) {
    const std::string model = resolve_gpu(gpu_models(all), term.value);
    keep([&](const RunHead* run) {
      return !model.empty() && value_of(run->context, key::kGpu) == model;
    });
  } else if (const auto query = query_of(term, selector)) {
    ReleaseCache release(query->of);
    keep([&](const RunHead* run) {
      const auto& version = release(run->context);
      return version ? version->is_under(query->version)
                     : value_of(run->context, term.key) == term.value;
    });
  } else {
    const bool is_default = term.key == key::kTrack && term.value == "main";
    keep([&](const RunHead* run) {
      const auto value = value_of(run->context, term.key);
      return value == term.value || (value.empty() && is_default);
    });
  }
}

// For each GPU model apart, since they are seldom upgraded on one day.
void keep_newest_release(RunHeads& runs, Of of) {
  ReleaseCache release(of);
  std::unordered_map<std::string_view, std::optional<Version>> newest;
  for (const RunHead* run : runs) {
    auto& version = newest[value_of(run->context, key::kGpu)];
    version = std::max(version, release(run->context));
  }
  std::erase_if(runs, [&](const RunHead* run) {
    return release(run->context) != newest[value_of(run->context, key::kGpu)];
  });
}

}  // namespace

Selector Selector::parse(std::string_view text) {
  Selector selector;
  for (const auto piece : split(text, ',')) {
    if (!trim(piece).empty()) {
      std::ranges::move(parse_terms(piece), std::back_inserter(selector.terms));
    }
  }
  const auto is_incomplete = [&](const Term& term) {
    return term.key.empty() || term.value.empty() ||
           (term.key == kId && selector.terms.size() > 1 &&
            text.find("id=") == std::string_view::npos);
  };
  if (selector.terms.empty() || std::ranges::any_of(selector.terms, is_incomplete)) {
    throw Error("'{}' is not a selector: write a run's id, or terms like gpu=H100,cuda=13.0", text);
  }
  return selector;
}

Selector Selector::of(const VersionQuery& release) {
  Selector selector{{{.key = std::string(release.context_key()), .value = release.version.text()}}};
  if (release.of == Of::cudss) {
    selector.terms.push_back({.key = key::kBlasLibrary, .value = kCudss});
  }
  return selector;
}

std::string Selector::text() const {
  std::vector<std::string> pieces;
  pieces.reserve(terms.size());
  for (const Term& term : terms) {
    pieces.push_back(fmt::format("{}={}", term.key, term.value));
  }
  return fmt::to_string(fmt::join(pieces, ","));
}

RunHeads matching_runs(const RunHeads& runs, const Selector& selector) {
  RunHeads matching = runs;
  for (const Term& term : selector.terms) {
    keep_matching(matching, term, selector, runs);
  }
  return matching;
}

RunHeads select_runs(const RunHeads& runs, const Selector& selector) {
  RunHeads selected = matching_runs(runs, selector);
  for (const Term& term : selector.terms) {
    if (const auto query = query_of(term, selector)) {
      keep_newest_release(selected, query->of);
      if (query->of == Of::cuda) {
        keep_newest_release(selected, Of::cublas);  // "12.8" may be all that runs say of CUDA
      }
    }
  }
  return selected;
}

std::vector<std::string> gpu_models(const RunHeads& runs) {
  std::set<std::string_view> models;
  for (const RunHead* run : runs) {
    models.insert(value_of(run->context, key::kGpu));
  }
  return {models.begin(), models.end()};
}

std::string resolve_gpu(const std::vector<std::string>& models, std::string_view words) {
  if (std::ranges::find(models, words) != models.end()) {
    return std::string(words);
  }
  const auto wanted = words_of(words);
  std::set<std::string> fitting;
  for (const std::string& model : models) {
    const auto own = words_of(model);
    if (own == wanted) {
      return model;
    }
    if (!wanted.empty() && std::ranges::includes(own, wanted)) {
      fitting.insert(model);
    }
  }
  if (fitting.size() > 1) {
    throw Error("'{}' fits several GPUs: name one of {}", words, fmt::join(fitting, "; "));
  }
  return fitting.empty() ? "" : *fitting.begin();
}

}  // namespace blaswatch
