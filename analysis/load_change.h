#pragma once

#include <optional>
#include <string>

#include "core/report.h"

namespace blaswatch {

// A sustained case's change that the same call at rest does not show, and the clock does.
struct LoadChange {
  // Otherwise the library draws more power. Only taking turns on one card can show that.
  bool is_cards_doing = true;
  std::string detail;  // one line
};

std::optional<LoadChange> load_change(const Result& base, const Result& next, bool side_by_side);

}  // namespace blaswatch
