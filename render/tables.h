#pragma once

#include <span>

#include "render/page.h"

namespace blaswatch {

using CaseList = std::vector<const CaseComparison*>;

// Against history, a case that is missing is "new", and one that is unsure "suspect".
std::string_view word_for(CaseVerdict verdict, const Comparison& whole);

Block table_of_cases(const CaseList& cases, const Comparison& whole, Metric metric);
Block table_of_classes(std::span<const ClassComparison> classes);

// A line for each kernel of each side; none where the case lists no launches.
std::vector<std::string> kernels_of_case(const CaseComparison& compared);

}  // namespace blaswatch
