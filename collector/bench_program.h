#pragma once

#include <string>

namespace blaswatch {

// The path of the `blaswatch-bench` to start.
std::string bench_program();

}  // namespace blaswatch
