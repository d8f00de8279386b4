#pragma once

#include "analysis/comparison.h"

namespace blaswatch {

// Writes the summary, and the notes that follow from the cases. Needs all of them.
void conclude(Comparison& comparison);

// "Slower in 2 of 3 GPU models. NVIDIA H200: ..."
std::string summary_of_several(const Comparison& worst, std::string_view name, std::ptrdiff_t alike,
                               size_t all, std::string_view things);

// " (3 not measured, 12 unsure)", without those that are none.
std::string counts_in_brackets(std::initializer_list<std::pair<size_t, std::string_view>> counts);

// The base of a run that is judged against its series, where `missing` means that a case is new.
inline constexpr const char* kHistoryLabel = "history";
bool is_against_history(const Comparison& comparison);
inline constexpr const char* kFirstRunSummary =
    "First run: no case has a history yet. The next run is judged against this one.";
// Whether it is a nightly job's first run, which is `unknown` though nothing is amiss.
bool starts_history(const Comparison& comparison);

// Whether this side of a case gave a wrong result.
bool is_wrong(const std::optional<CaseSide>& side);

}  // namespace blaswatch
