#pragma once

#include "analysis/judgement.h"

namespace blaswatch {

// Judges the metrics that do not decide, where both sides have them. The comparison's cases must be
// the judgement's, in its order.
void add_other_metrics(Comparison& comparison, const Judgement& judgement,
                       const CompareOptions& options);

}  // namespace blaswatch
