#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/compare.h"
#include "cli/nightly.h"
#include "render/render.h"

namespace blaswatch::cli {

// How `blaswatch run` reads what it has measured.
struct Reading {
  CompareOptions judging;
  size_t libraries = 1;  // that can fail the job; those after them are previews
  std::vector<std::string> notes;
  Format format = Format::text;
};

// Prints one answer for all models: each one's `judgements` against history, if it has been pushed,
// and each further library against the first. Gives the job's exit status.
ExitStatus answer_for(std::span<const ModelShares> models, std::vector<Comparison> judgements,
                      const Reading& reading, const NightlyOptions& nightly);

}  // namespace blaswatch::cli
