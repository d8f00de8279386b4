#pragma once

#include "render/page.h"

namespace blaswatch {

// Of each metric, the one that decides first: its worst findings in full, and the others briefly.
void add_findings(Page& page, const Comparison& comparison);

}  // namespace blaswatch
