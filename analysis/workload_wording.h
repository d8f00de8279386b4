#pragma once

#include <string>

#include "analysis/comparison.h"

// What an answer says of a workload. Each needs all of the comparison's cases.
namespace blaswatch {

// "rises 7.2%"
std::string movement(double ratio);

// "your job's cuBLAS time rises 7.2%", or empty if none of it was measured.
std::string change_of_job(const Comparison& comparison);

// "these 3 calls make 92% of that: a, b, c", of a time that has risen.
std::string main_calls_of_job(const Comparison& comparison, const WorkloadTotal& total);

// On what is not counted, and on how to measure the rest.
void add_notes_on_job(Comparison& comparison);

}  // namespace blaswatch
