#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/run.h"
#include "core/version.h"

namespace blaswatch {

// A run id, or `key=value,...` over the context, with the short keys gpu, cuda, cublas, cudss,
// driver and host.
struct Selector {
  struct Term {
    std::string key;  // the context's own; "id" for a run id
    std::string value;
  };
  std::vector<Term> terms;

  static Selector parse(std::string_view text);  // throws Error
  static Selector of(const VersionQuery& release);
  [[nodiscard]] std::string text() const;
};

// The runs that match, in the order given. A short version matches every release under it. Throws
// an Error if a word fits several GPU models.
RunHeads matching_runs(const RunHeads& runs, const Selector& selector);

// As matching_runs(), but a short version means the newest measured release under it.
RunHeads select_runs(const RunHeads& runs, const Selector& selector);

// Each once, sorted; "" stands for runs that name no GPU.
std::vector<std::string> gpu_models(const RunHeads& runs);

// The one of `models` that `words` name, in any letter case: "H100", "h100 pcie" or the whole name.
// Empty if none. Throws an Error if several.
std::string resolve_gpu(const std::vector<std::string>& models, std::string_view words);

}  // namespace blaswatch
