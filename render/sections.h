#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/page.h"

// The parts of a page that one run and a comparison share. Each takes any cases, and adds nothing
// if none is of its kind.
namespace blaswatch {

struct Shown {
  std::string_view name;
  std::string run;  // which side or release this is; empty for a run alone
  const CaseSide* side;
};

void add_sustained(Page& page, std::span<const Shown> cases);
void add_losses_to_naive(Page& page, std::span<const Shown> cases);

// Where calls in place are right and wrong: a row for a call, and a column for a size. Runs that
// disagree get a row each.
void add_in_place_map(Page& page, std::span<const Shown> cases);

}  // namespace blaswatch
