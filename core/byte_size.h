#pragma once

#include <cstdint>
#include <string_view>

namespace blaswatch {

// Reads 4096 or 4mib, in lower case. The Error is a phrase that says what is taken.
std::int64_t parse_bytes(std::string_view text);

}  // namespace blaswatch
